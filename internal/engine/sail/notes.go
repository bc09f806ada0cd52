package sail

import (
	"encoding/json"
	"errors"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
)

// notes is what Sail's gold data and support table say of each name. Neither is a test of its answers.
type notes struct {
	Ran      map[string][]model.Location
	Limits   map[string][]model.Remark
	Unread   []model.Unread
	Problems []model.Problem
}

func readNotes(tree source.Tree) *notes {
	n := &notes{Ran: map[string][]model.Location{}, Limits: map[string][]model.Remark{}}
	n.readAll(tree, layout().Support, n.readSupport)
	n.readAll(tree, layout().Gold, n.readGold)
	return n
}

// readAll reads a source that a tree need not have. Nothing is concluded from its absence.
func (n *notes) readAll(tree source.Tree, hint source.Hint, read func(*jsonFile) error) {
	_, paths, problem := source.FindDir(tree, hint)
	if problem != nil && !problem.Lost() {
		n.Problems = append(n.Problems, *problem)
	}
	for _, path := range paths {
		text, err := tree.Read(path)
		if err == nil {
			err = read(&jsonFile{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, at: model.Location{File: path, Line: 1}})
		}
		if err != nil {
			n.Unread = append(n.Unread, model.Unread{Location: model.Location{File: path}, Reason: "the " + hint.Step + " cannot be read: " + err.Error()})
		}
	}
}

// jsonFile walks the first list in a file, and keeps the line of the item at hand.
type jsonFile struct {
	*json.Decoder
	text    string
	at      model.Location
	counted int
}

func eachItem[T any](file *jsonFile, visit func(T)) error {
	for {
		token, err := file.Token()
		if err != nil {
			return errors.New("it holds no list")
		}
		if token == json.Delim('[') {
			break
		}
	}
	for file.More() {
		before := int(file.InputOffset())
		var item T
		if err := file.Decode(&item); err != nil {
			return err
		}
		start := len(file.text) - len(strings.TrimLeft(file.text[before:], ", \t\n"))
		file.at.Line, file.counted = file.at.Line+strings.Count(file.text[file.counted:start], "\n"), start
		visit(item)
	}
	return nil
}

func (n *notes) readSupport(file *jsonFile) error {
	return eachItem(file, func(row struct{ Function, Status, Note string }) {
		if row.Status != "" && row.Status != layout().FullSupport {
			text := strings.TrimSuffix("Its support table says "+row.Status+": "+row.Note, ": ")
			n.Limits[row.Function] = append(n.Limits[row.Function], model.Remark{Text: text, Location: file.at})
		}
	})
}

type goldRecord struct {
	Input  struct{ Query string }
	Output struct{ Failure string }
}

func (n *notes) readGold(file *jsonFile) error {
	return eachItem(file, func(record goldRecord) {
		statement, notRead := sql.NewSession(sql.Spark()).Read(record.Input.Query, false)
		if notRead != nil {
			n.Unread = append(n.Unread, model.Unread{Location: file.at, Reason: notRead.Reason})
			return
		}
		names := statement.Functions()
		if record.Output.Failure == "" {
			for _, name := range names {
				n.Ran[name] = append(n.Ran[name], file.at)
			}
		} else if len(names) == 1 { // Among several calls, any may be the cause.
			failure, _, _ := strings.Cut(record.Output.Failure, "\n")
			n.Limits[names[0]] = append(n.Limits[names[0]], model.Remark{Text: "Its gold data records a failure: " + failure, Location: file.at})
		}
	})
}
