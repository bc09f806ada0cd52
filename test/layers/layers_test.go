// Package layers holds the directions in which packages may import one another.
package layers

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// allowed lists, for each top-level package, the others that it and its sub-packages may import.
// Data flows one way: sources, facts, findings, rendering.
var allowed = map[string][]string{
	"model":     {},
	"parallel":  {},
	"memory":    {},
	"source":    {"model"},
	"syntax":    {"model"},
	"cache":     {"source"},
	"gitrepo":   {"source"},
	"sql":       {"model"},
	"slt":       {"model", "source", "sql"},
	"scala":     {"model", "source", "syntax", "sql"},
	"golden":    {"model", "source", "sql"},
	"spark":     {"model", "source", "syntax", "cache", "gitrepo", "scala", "golden", "sql", "pyapi"},
	"pyapi":     {"model", "source", "syntax", "cache"},
	"oracle":    {"model", "source", "cache", "sql", "slt", "cases"},
	"cases":     {"model", "sql"},
	"probe":     {"model", "sql", "slt", "audit", "oracle", "cases"},
	"suggest":   {"model", "source", "sql", "slt", "audit", "oracle", "cases", "probe", "engine"},
	"engine":    {"model", "source", "syntax", "cache", "slt", "sql", "yamlfile"},
	"audit":     {"model", "sql"},
	"survey":    {"model", "cache", "spark", "engine", "audit", "oracle", "cases", "probe", "suggest", "sql"},
	"yamlfile":  {"model"},
	"profile":   {"model", "spark", "yamlfile"},
	"matrix":    {"model", "audit"},
	"gate":      {"model", "audit", "yamlfile"},
	"report":    {"model", "audit"},
	"cli":       {"model", "source", "cache", "gitrepo", "spark", "engine", "audit", "survey", "matrix", "gate", "report", "oracle", "cases", "probe", "suggest", "pyapi", "yamlfile", "profile"},
	"realinput": {"model", "source", "gitrepo"},
}

// owners keeps each large dependency behind one package.
var owners = map[string]string{
	"github.com/spf13/":                 "cli",
	"github.com/go-git/":                "gitrepo",
	"github.com/smacker/go-tree-sitter": "syntax",
	"github.com/olekukonko/":            "report",
}

func TestImportsFlowOneWay(t *testing.T) {
	internal := os.DirFS("../../internal")
	checked := 0
	err := fs.WalkDir(internal, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../internal/"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		layer, _, _ := strings.Cut(name, "/")
		for _, spec := range file.Imports {
			checked++
			if imported, _ := strconv.Unquote(spec.Path.Value); !mayImport(layer, imported) {
				t.Errorf("internal/%s imports %s", name, imported)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func mayImport(layer, imported string) bool {
	if rest, own := strings.CutPrefix(imported, "sparkaudit/internal/"); own {
		target, _, _ := strings.Cut(rest, "/")
		return target == layer || (target == "parallel" || target == "memory") && layer != "model" || slices.Contains(allowed[layer], target)
	}
	for prefix, owner := range owners {
		if strings.HasPrefix(imported, prefix) {
			return layer == owner
		}
	}
	root, _, _ := strings.Cut(imported, "/")
	switch layer {
	case "model":
		return !strings.Contains(root, ".") && root != "sparkaudit"
	case "audit":
		return root != "os" && root != "net"
	}
	return true
}
