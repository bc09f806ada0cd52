// Package html writes the matrix as one self-contained page. The overview is
// plain HTML; a script draws the heat map from data in the page, and only ever
// inserts that data as text.
package html

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

//go:embed assets
var assets embed.FS

// Page is all that the page shows.
type Page struct {
	Title, Subtitle string
	// Engine is empty when only Spark was read.
	Engine     string
	Incomplete bool
	Problems   []doc.Line
	// Filtered says how the command line narrowed the page, if it did.
	Filtered string
	// ChecksNote explains what the charts count.
	ChecksNote string
	Matrix     *model.Matrix
	EngineOnly doc.Line
	Unread     []doc.Line
	Provenance doc.Line
	Data       Data
}

// Write draws the page. Its content security policy admits its own style and script, and nothing else.
func (p *Page) Write(w io.Writer) error {
	style, script := concatenate("assets/*.css"), "(() => {\n\"use strict\";\n"+concatenate("assets/*.js")+"start();\n})();\n"
	page, err := template.New("page.html").Funcs(template.FuncMap{
		"printable": doc.Printable, "class": styleClass, "percent": percent, "statusBar": statusBar, "checksBar": checksBar,
		"status": func(totals model.Totals, status model.Status) int { return totals.Statuses[status] },
	}).ParseFS(assets, "assets/page.html")
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Page": p, "Style": template.CSS(style), "Script": template.JS(script),
		"Policy": fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; img-src data:; base-uri 'none'; form-action 'none'",
			digest(style), digest(script)),
	})
}

// concatenate joins embedded files in the order of their names. A browser hashes them with Unix line ends.
func concatenate(pattern string) string {
	names, _ := fs.Glob(assets, pattern) // fails only on a bad pattern
	var all strings.Builder
	for _, name := range names {
		text, _ := assets.ReadFile(name) // It was just listed.
		all.Write(text)
	}
	return strings.ReplaceAll(all.String(), "\r\n", "\n")
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func styleClass(style doc.Style) string {
	return map[doc.Style]string{
		doc.Strong: "strong", doc.Faint: "faint", doc.Literal: "code", doc.Good: "good", doc.Caution: "caution", doc.Bad: "bad",
	}[style]
}
