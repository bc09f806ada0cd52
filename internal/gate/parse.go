package gate

import (
	"errors"
	"fmt"
	"strconv"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/yamlfile"
)

// MaxSize limits a baseline's bytes, both as written and with its aliases expanded.
const MaxSize = 4 << 20

// Parse reads the text of a baseline file. An error names the path and the line.
func Parse(path, text string) (*Baseline, error) {
	file, err := yamlfile.Parse(path, text, MaxSize)
	switch {
	case errors.Is(err, yamlfile.ErrConflict):
		return nil, fmt.Errorf("%w; keep either side of the generated entries, then run 'sparkaudit gate --update'", err)
	case err != nil:
		return nil, err
	case file.Document == nil:
		return nil, file.Errorf(1, "the file is empty; restore it, or delete it and run 'sparkaudit gate --update'")
	}
	if err := checkVersions(file); err != nil {
		return nil, err
	}
	baseline := &Baseline{Path: path, document: file.Document}
	if err := file.Decode(file.Root(), baseline, "the baseline", file.Root().Line); err != nil {
		return nil, err
	}
	return baseline, nil
}

// versions are the keys that every format has. They are checked first, since a newer one may have keys of its own.
var versions = map[string]int{"format": Format, "rule_set": audit.RuleSet}

func checkVersions(file *yamlfile.File) error {
	for key, value := range yamlfile.Pairs(file.Root()) {
		newest, isVersion := versions[yamlfile.FieldName(key)]
		if version, err := strconv.Atoi(value.Value); isVersion && err == nil && version > newest {
			return file.Errorf(key.Line, "%s %d is from a newer sparkaudit, and this one knows up to %d; upgrade sparkaudit",
				yamlfile.FieldName(key), version, newest)
		}
	}
	return nil
}
