package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report"
	"sparkaudit/internal/report/doc"
)

// defaultWidth is used when the output is not a terminal and COLUMNS is unset.
const defaultWidth = 100

var commonFormats = []report.Format{report.Text, report.Markdown, report.JSON}

// prepare completes the settings, and chooses among the formats that the command has.
func (a *app) prepare(formats []report.Format) (report.Format, error) {
	if err := a.settings.complete(a.getenv); err != nil {
		return "", err
	}
	if a.settings.format == "" {
		if implied := formatNamed(strings.TrimPrefix(filepath.Ext(a.settings.output), ".")); slices.Contains(formats, implied) {
			return implied, nil
		}
		return report.Text, nil
	}
	format := formatNamed(a.settings.format)
	if !slices.Contains(formats, format) {
		return "", a.settings.blame("format", fmt.Errorf("unknown format %q; this command has %s", a.settings.format, strings.Trim(fmt.Sprint(formats), "[]")))
	}
	return format, nil
}

func formatNamed(name string) report.Format {
	if name = strings.ToLower(name); name == "md" {
		return report.Markdown
	}
	return report.Format(name)
}

// emit draws a result on stdout or, whole or not at all, in the output file.
func (a *app) emit(format report.Format, draw func(report.Output) error) error {
	path := a.settings.output
	if path == "" || path == "-" {
		return draw(report.Output{Writer: a.stdout, Format: format, Terminal: a.terminal(a.stdout)})
	}
	var drawn bytes.Buffer
	if err := draw(report.Output{Writer: &drawn, Format: format, Terminal: a.terminal(nil)}); err != nil {
		return err
	}
	return writeFile(path, drawn.Bytes())
}

func (a *app) terminal(destination any) doc.Terminal {
	terminal := doc.Terminal{Width: defaultWidth}
	if file, ok := destination.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		terminal.Colour = a.getenv("NO_COLOR") == "" && a.getenv("TERM") != "dumb"
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			terminal.Width = width
		}
	}
	if width, err := strconv.Atoi(a.getenv("COLUMNS")); err == nil && width > 0 {
		terminal.Width = width
	}
	return terminal
}

// publish emits a record, and concludes the run by it.
func (a *app) publish(format report.Format, draw func(report.Output, *model.Record) error, record *model.Record) error {
	if err := a.emit(format, func(out report.Output) error { return draw(out, record) }); err != nil {
		return err
	}
	return a.conclude(record)
}

// conclude tells of each source that had moved or was lost. A lost one makes the run incomplete.
func (a *app) conclude(record *model.Record) error {
	for _, problem := range record.Problems {
		a.tell("warning", report.DescribeProblem(problem))
	}
	if record.Incomplete() {
		return incomplete(errors.New("the result is incomplete: what depends on the sources above is unestablished"))
	}
	return nil
}
