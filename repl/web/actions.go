package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/dustin/go-humanize"

	"houserules/runtime/session/host"
)

// request is the body of an action. Each action reads a few of its fields.
type request struct {
	Question string `json:"question"`
	Option   string `json:"option"`
	Seat     int    `json:"seat"`
	Name     string `json:"name"`
	Text     string `json:"text"`
	Number   int    `json:"number"`
	On       bool   `json:"on"`
}

// answer is what an action gives back. The page shows Message, if there is one.
type answer struct {
	Message string        `json:"message,omitempty"`
	HTML    string        `json:"html,omitempty"`
	Advice  []host.Advice `json:"advice,omitempty"`
	*host.Update
}

// openAction has a saved game as its body, in place of a request.
const openAction = "open"

var errNoAction = errors.New("this link cannot do that")

func (s *Server) serveAction(w http.ResponseWriter, r *http.Request, seat int) {
	action := r.PathValue("action")
	asked, err := readRequest(w, r, action == openAction && seat == host.Designer)
	var tooLarge *http.MaxBytesError
	if errors.As(err, &tooLarge) {
		limit := humanize.IBytes(uint64(tooLarge.Limit))
		http.Error(w, fmt.Sprintf("That is more than the limit of %s.", limit), http.StatusRequestEntityTooLarge)
		return
	}
	if err != nil {
		http.Error(w, "The request cannot be read.", http.StatusBadRequest)
		return
	}

	reply, err := s.actAsPlayer(action, seat, asked)
	if errors.Is(err, errNoAction) && seat == host.Designer {
		reply, err = s.actAsDesigner(r.Context(), action, asked)
	}
	switch {
	case errors.Is(err, errNoAction):
		http.Error(w, err.Error(), http.StatusForbidden)
	case err != nil:
		http.Error(w, err.Error(), http.StatusConflict)
	default:
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply)
	}
}

func readRequest(w http.ResponseWriter, r *http.Request, isSavedGame bool) (asked request, err error) {
	limit := int64(maxBodyBytes)
	if isSavedGame {
		limit = maxSavedGameBytes
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if err != nil || isSavedGame {
		return request{Text: string(body)}, err
	}
	err = json.Unmarshal(body, &asked)
	return asked, err
}

// actAsPlayer does what any link may do.
func (s *Server) actAsPlayer(action string, seat int, asked request) (reply answer, err error) {
	switch action {
	case "choose":
		err = s.host.Choose(seat, asked.Seat, asked.Question, asked.Option)
	case "ready":
		err = s.host.Ready()
	case "name":
		err = s.host.SetName(seat, asked.Text)
	case "note":
		err = s.host.AddNote(seat, asked.Text)
	case "rate":
		err = s.host.Rate(seat, asked.Number)
	case "rules":
		reply.HTML, err = s.host.Rulebook()
	default:
		err = errNoAction
	}
	return reply, err
}

// actAsDesigner does what only the designer's link may do.
func (s *Server) actAsDesigner(ctx context.Context, action string, asked request) (reply answer, err error) {
	designer := s.host.Controls()
	switch action {
	case "undo":
		reply.Message, err = designer.Undo()
	case "redo":
		reply.Message, err = designer.Redo()
	case "jump":
		reply.Message, err = designer.Jump(asked.Number)
	case "look":
		reply.Update, err = designer.PageAt(asked.Seat, asked.Number)
	case "bots":
		err = designer.SetBotsPlaying(asked.On)
	case "step":
		err = designer.BotMove(ctx)
	case "finish":
		err = designer.PlayOut()
	case "hint":
		reply.Advice, err = designer.Hint(ctx)
	case "seat":
		err = designer.SetPerson(asked.Seat, asked.On)
	case "variant":
		reply.Message, err = designer.SetVariant(asked.Name, asked.On)
	case "set":
		reply.Message, err = designer.SetParam(asked.Name, asked.Text)
	case "reload":
		reply.Message, err = designer.Reload()
	case "deal":
		err = designer.Deal(asked.Text, asked.Number)
	case openAction:
		reply.Message, err = designer.Open(asked.Text)
	default:
		err = errNoAction
	}
	return reply, err
}
