package web

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"

	"houserules/runtime/text/fault"
)

const loopback = "127.0.0.1"

// address is where a server listens, and the names by which it is reached.
type address struct {
	listener net.Listener
	// forDesigner and forGuests begin the links.
	forDesigner, forGuests string
	// names are the host names that requests may use, in lower case. public is the origin of a tunnel, if any.
	names  []string
	public string
}

// listen opens an address, as [Options] describes it.
func listen(asked, public string, lastPort int) (*address, error) {
	name, port, err := splitAddress(asked)
	if err != nil {
		return nil, err
	}
	tunnel, err := parsePublic(public)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(name, strconv.Itoa(cmp.Or(port, lastPort))))
	if err != nil && port == 0 {
		listener, err = net.Listen("tcp", net.JoinHostPort(name, "0"))
	}
	if err != nil {
		return nil, fault.Hintf("Give --listen another address, or leave out its port.", "cannot serve there: %v", err)
	}

	a := &address{listener: listener, names: []string{"localhost", strings.ToLower(name)}}
	forDesigner, forGuests := name, name
	if a.bound().Addr().Unmap().IsUnspecified() {
		forDesigner, forGuests = loopback, homeNetworkAddress()
	}
	if a.isExposed() {
		machine, _ := os.Hostname()
		a.names = append(a.names, strings.ToLower(machine), strings.ToLower(machine)+".local")
	}
	a.forDesigner, a.forGuests = a.at(forDesigner), a.at(forGuests)
	if tunnel != nil {
		a.names = append(a.names, strings.ToLower(tunnel.Hostname()))
		a.public = tunnel.Scheme + "://" + tunnel.Host
		a.forGuests = strings.TrimRight(tunnel.String(), "/")
	}
	return a, nil
}

func splitAddress(asked string) (name string, port int, err error) {
	name, portText, err := net.SplitHostPort(asked)
	if err != nil {
		name, portText = cmp.Or(strings.Trim(asked, "[]"), loopback), "0"
	}
	if err != nil && strings.Trim(name, "0123456789") == "" {
		name, portText = loopback, name
	}
	number, err := strconv.ParseUint(cmp.Or(portText, "0"), 10, 16)
	if err != nil {
		return "", 0, fault.Usagef("--listen takes an address such as 127.0.0.1:8000 or 0.0.0.0, not %q", asked)
	}
	return name, int(number), nil
}

func parsePublic(public string) (*url.URL, error) {
	if public == "" {
		return nil, nil
	}
	parsed, err := url.Parse(public)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" ||
		parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "" {
		return nil, fault.Usagef("--url takes an address such as https://table.example.org, not %q", public)
	}
	return parsed, nil
}

// homeNetworkAddress returns this machine's address on a private network, or failing that on any.
func homeNetworkAddress() string {
	addresses, _ := net.InterfaceAddrs()
	found := loopback
	for _, each := range addresses {
		network, isIP := each.(*net.IPNet)
		if !isIP || network.IP.To4() == nil || !network.IP.IsGlobalUnicast() {
			continue
		}
		if network.IP.IsPrivate() {
			return network.IP.String()
		}
		found = network.IP.String()
	}
	return found
}

func (a *address) bound() netip.AddrPort { return a.listener.Addr().(*net.TCPAddr).AddrPort() }

func (a *address) at(name string) string {
	return fmt.Sprintf("http://%s", net.JoinHostPort(name, strconv.Itoa(a.port())))
}

func (a *address) port() int { return int(a.bound().Port()) }

// isExposed reports whether other machines can connect.
func (a *address) isExposed() bool { return !a.bound().Addr().IsLoopback() }
