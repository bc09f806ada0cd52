package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"sparkaudit/internal/gate"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

const baselineName = "sparkaudit-baseline.yaml"

// baselineFile is where the baseline is kept, and what it held when it was read.
type baselineFile struct {
	// dir is the directory that no symbolic link may lead out of, and name the path within it.
	dir, name string
	// shown is its path in messages.
	shown  string
	exists bool
	text   string
}

// readBaseline reads the baseline's text. That there is none is no error.
func (a *app) readBaseline() (*baselineFile, error) {
	file := &baselineFile{dir: a.settings.impl, name: baselineName, shown: baselineName}
	if path := a.settings.baselineFile; path != "" {
		if here, err := realPath("."); err == nil && !filepath.IsAbs(path) {
			path = filepath.Join(here, path)
		}
		file.dir, file.name, file.shown = filepath.Dir(path), filepath.Base(path), a.settings.baselineFile
		if within, err := filepath.Rel(a.settings.impl, path); err == nil && filepath.IsLocal(within) {
			file.dir, file.name, file.shown = a.settings.impl, within, filepath.ToSlash(within)
		}
	}
	tree, err := source.OpenDir(file.dir)
	if err == nil {
		defer tree.Close()
		file.text, err = tree.Read(file.name)
	}
	if file.exists = err == nil; !file.exists && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	return file, nil
}

func (f *baselineFile) parse() (*gate.Baseline, error) {
	if !f.exists {
		return gate.New(f.shown), nil
	}
	return gate.Parse(f.shown, f.text)
}

// write replaces the file whole or not at all. A link that reading followed stays within the directory, and is kept.
func (f *baselineFile) write(text string) error {
	if f.exists && text == f.text {
		return nil
	}
	path := filepath.Join(f.dir, f.name)
	if target, err := realPath(path); err == nil {
		path = target
	}
	if err := renameio.WriteFile(path, []byte(text), 0o644, renameio.WithTempDir(filepath.Dir(path))); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.shown, err)
	}
	return nil
}

// markReviews sets the Review of each function that the baseline, if there is one, records as reviewed.
func (a *app) markReviews(record *model.Record) error {
	if record.Engine == nil {
		return nil
	}
	file, err := a.readBaseline()
	// Parsing takes as long as a whole audit, so a file without reviews is left alone.
	if err != nil || !strings.Contains(strings.ToLower(file.text), "reviews:") && !strings.Contains(file.text, `"reviews"`) {
		return err
	}
	baseline, err := file.parse()
	if err == nil {
		baseline.MarkReviews(record)
	}
	return err
}
