package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"

	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
)

// matrixJSON writes the record without indentation, which would double its tens of
// megabytes. The functions are nearly all of it: they are encoded on all cores, one to a line.
func matrixJSON(w io.Writer, record *model.Record) error {
	rest := *record
	rest.Functions = []model.FunctionReport{}
	var frame bytes.Buffer
	if err := encodeLine(&frame, &rest); err != nil {
		return err
	}
	functions := make([]bytes.Buffer, len(record.Functions))
	failures := make([]error, len(functions))
	parallel.Each(len(functions), func(i int) { failures[i] = encodeLine(&functions[i], &record.Functions[i]) })
	if err := cmp.Or(failures...); err != nil {
		return err
	}
	// Within a string the quotes would be escaped, and no earlier key of that name holds an empty list.
	const opening = `"functions":[`
	at := bytes.Index(frame.Bytes(), []byte(opening+"]")) + len(opening)
	out := bufio.NewWriter(w) // It keeps the first error for Flush.
	_, _ = out.Write(frame.Next(at))
	separator := "\n"
	for i := range functions {
		_, _ = out.WriteString(separator)
		_, _ = out.Write(bytes.TrimSpace(functions[i].Bytes()))
		separator = ",\n"
	}
	_ = out.WriteByte('\n')
	_, _ = frame.WriteTo(out)
	return out.Flush()
}

func encodeLine(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
