package recorded

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
)

// Function is what was recorded of one SQL name.
type Function struct {
	Calls []model.Case
	// Answers has, by release, the answers to cases.InBothModes of the calls.
	Answers map[string][]model.Answer
}

// Write writes a recording. It keeps none of Spark's messages, only their hashes.
func Write(w io.Writer, manifest Manifest, functions map[string]*Function) error {
	entries := map[string][]byte{}
	for name, function := range functions {
		sheet, err := sheetOf(function)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		manifest.Calls += len(function.Calls)
		entries[name+callsEntry], entries[name+answersEntry] = cache.Pack(tabulate(function.Calls)), cache.Pack(sheet)
	}
	entries[manifestEntry] = cache.Pack(manifest)
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = entry.Write(entries[name])
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func sheetOf(function *Function) (Sheet, error) {
	sheet := Sheet{Given: map[string][]byte{}}
	for _, c := range function.Calls {
		sheet.Keys = binary.BigEndian.AppendUint64(sheet.Keys, xxhash.Sum64String(cases.Key(c)))
	}
	positions := map[string]int{}
	for _, release := range slices.Sorted(maps.Keys(function.Answers)) {
		for _, answer := range function.Answers[release] {
			encoded := cache.Encode(WithoutText(answer))
			position, seen := positions[string(encoded)]
			if !seen {
				position = len(sheet.Distinct)
				positions[string(encoded)], sheet.Distinct = position, append(sheet.Distinct, encoded)
			}
			if position > math.MaxUint16 {
				return sheet, fmt.Errorf("it has more than %d distinct answers", math.MaxUint16)
			}
			sheet.Given[release] = binary.BigEndian.AppendUint16(sheet.Given[release], uint16(position))
		}
	}
	return sheet, nil
}

// WithoutText is an answer as it is recorded. Only the words of an error that a value causes are ever compared.
func WithoutText(answer model.Answer) model.Answer {
	if answer.Failure == nil {
		return answer
	}
	failure := *answer.Failure
	if failure.Kind == model.Raised && failure.Phase == model.Execution && failure.Message != "" {
		failure.MessageHash = model.HashMessage(failure.Message)
	}
	failure.Message, answer.Failure = "", &failure
	return answer
}
