// Package recorded holds real Spark's answers to generated calls, for every default release in both modes.
package recorded

import (
	"archive/zip"
	"context"
	_ "embed"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
)

// The archive has a manifest, and for each function its calls and its answers, so that a lookup unpacks little.
//
//go:embed answers.zip
var builtin string

const (
	manifestEntry = "manifest"
	callsEntry    = ".calls"
	answersEntry  = ".answers"
)

// Manifest describes a recording.
type Manifest struct {
	// Releases are the versions that the sessions reported, oldest first.
	Releases []string
	// Calls counts the distinct calls, each of which has an answer in both modes of each release that has its function.
	Calls int
	// Omitted gives the reason for each function to which Spark gave no value.
	Omitted map[string]string
}

// Recording is a set of answers. It is safe for concurrent use.
type Recording struct {
	Manifest
	entries map[string]*zip.File
}

// Builtin returns the recording that is part of the binary.
var Builtin = sync.OnceValue(func() *Recording {
	recording, err := Open(builtin)
	if err != nil {
		panic(err)
	}
	return recording
})

// Open reads what Write wrote.
func Open(archive string) (*Recording, error) {
	reader, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, fmt.Errorf("recorded answers: %w", err)
	}
	r := &Recording{entries: make(map[string]*zip.File, len(reader.File))}
	for _, file := range reader.File {
		r.entries[file.Name] = file
	}
	r.Manifest = unpack[Manifest](r, manifestEntry)
	return r, nil
}

// unpack gives the zero value for an entry that is not there. The archive is in memory, so reading it cannot fail.
func unpack[T any](r *Recording, name string) (value T) {
	file := r.entries[name]
	if file == nil {
		return value
	}
	raw, _ := file.OpenRaw()
	packed := make(cache.Packed[T], file.CompressedSize64)
	_, _ = io.ReadFull(raw, packed)
	return packed.Unpack()
}

// Calls gives a function's recorded calls, without a mode.
func (r *Recording) Calls(function string) []model.Case {
	return unpack[callTable](r, function+callsEntry).cases(function)
}

// Sheet is one function's answers.
type Sheet struct {
	// Keys has a hash of each call's key, in eight bytes.
	Keys []byte
	// Distinct are the encoded answers. Few lookups need more than one of them.
	Distinct [][]byte
	// Given has, by release, two bytes for each call with ANSI on and two with ANSI off: a position in Distinct.
	Given map[string][]byte

	positions map[uint64]int
}

// Sheet gives a function's answers. It is empty if none was recorded.
func (r *Recording) Sheet(function string) *Sheet {
	sheet := unpack[Sheet](r, function+answersEntry)
	sheet.positions = make(map[uint64]int, len(sheet.Keys)/8)
	for at := 0; at < len(sheet.Keys); at += 8 {
		sheet.positions[binary.BigEndian.Uint64(sheet.Keys[at:])] = at / 8
	}
	return &sheet
}

// Find gives a call's position among the function's Calls.
func (s *Sheet) Find(c model.Case) (position int, found bool) {
	position, found = s.positions[xxhash.Sum64String(cases.Key(c))]
	return position, found
}

// Which is equal for equal answers. It is negative if the release was not asked.
func (s *Sheet) Which(release string, position int, ansi model.Flag) int {
	given := s.Given[release]
	if given == nil {
		return -1
	}
	if position *= 4; ansi != model.Yes {
		position += 2
	}
	return int(binary.BigEndian.Uint16(given[position:]))
}

// Answer gives a release's answer to the call at a position.
func (s *Sheet) Answer(release string, position int, ansi model.Flag) (answer model.Answer, found bool) {
	which := s.Which(release, position, ansi)
	found = which >= 0 && cache.Decode(s.Distinct[which], &answer) == nil
	return answer, found
}

// Oracle is one release's side of a recording.
type Oracle struct {
	recording *Recording
	release   string
}

// Oracle fails for a release that was not recorded.
func (r *Recording) Oracle(release string) (*Oracle, error) {
	if !slices.Contains(r.Releases, release) {
		return nil, fmt.Errorf("no answers of Spark %s are recorded, only of %s; pass --oracle pyspark", release, strings.Join(r.Releases, ", "))
	}
	return &Oracle{r, release}, nil
}

// Runtime implements oracle.Engine.
func (o *Oracle) Runtime() model.Runtime {
	return model.Runtime{Name: "spark", Version: o.release, Via: "recorded"}
}

// Script implements oracle.Engine.
func (o *Oracle) Script(c model.Case) string { return wire.Script(c) }

// Close implements oracle.Engine.
func (o *Oracle) Close() error { return nil }

// Ask implements oracle.Engine.
func (o *Oracle) Ask(_ context.Context, calls []model.Case) ([]model.Answer, error) {
	sheets := map[string]*Sheet{}
	answers := make([]model.Answer, len(calls))
	for i, c := range calls {
		if sheets[c.Function] == nil {
			sheets[c.Function] = o.recording.Sheet(c.Function)
		}
		position, found := sheets[c.Function].Find(c)
		if found {
			answers[i], found = sheets[c.Function].Answer(o.release, position, c.ANSI)
		}
		if !found {
			answers[i] = wire.Unasked(NotRecorded)
		}
	}
	return answers, nil
}
