package spec

import (
	"encoding/xml"
	"fmt"
	"strings"

	"houserules/runtime/text"
)

type (
	junitCounts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
	}
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		Seconds string        `xml:"time,attr"`
		Failure *junitFailure `xml:"failure"`
	}
	junitFailure struct {
		Message string `xml:"message,attr"`
		Details string `xml:",chardata"`
	}
)

// JUnit returns the report as JUnit XML, with a suite for each file.
func (r *Report) JUnit() ([]byte, error) {
	var all junitSuites
	all.Tests, all.Failures = r.Count()
	for _, file := range r.Files {
		suite := junitSuite{Name: file.File, junitCounts: junitCounts{len(file.Results), file.failures()}}
		for _, result := range file.Results {
			test := junitCase{Name: result.Name, Class: file.File, Seconds: fmt.Sprintf("%.3f", result.Time.Seconds())}
			if result.Failure != nil {
				message, _, _ := strings.Cut(result.Failure.Error(), "\n")
				test.Failure = &junitFailure{Message: text.Line(message), Details: text.Text(result.Details())}
			}
			suite.Cases = append(suite.Cases, test)
		}
		if len(suite.Cases) > 0 {
			all.Suites = append(all.Suites, suite)
		}
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	return []byte(xml.Header + string(data) + "\n"), err
}
