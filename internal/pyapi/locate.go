package pyapi

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/source"
)

// ErrNoPackage means that a tree holds nothing that looks like pyspark.sql.
var ErrNoPackage = errors.New("holds no PySpark look-alike; looked for a Python package with a functions module " +
	"(as in sql/functions.py), or with sql/session.py, sql/dataframe.py or sql/column.py")

// Home is where a look-alike lies in a tree.
type Home struct {
	// Dir is the directory of the top-level package, and Package its name.
	Dir, Package string
	// Facade is the import name of the package that stands for pyspark.sql.
	Facade string
}

// Locate finds the look-alike at or below a directory. rootName is the name of the tree's root.
func Locate(tree source.Tree, within, rootName string) (Home, error) {
	files, err := tree.List(".")
	if err != nil {
		return Home{}, err
	}
	modules := map[string]bool{}
	for _, file := range files {
		if stem, _, _ := strings.Cut(path.Base(file), "."); slices.Contains([]string{".py", ".pyi", ".so", ".pyd"}, path.Ext(file)) {
			modules[path.Join(path.Dir(file), stem)] = true
		}
	}
	has := func(dir, name string) bool {
		return modules[path.Join(dir, name)] || modules[path.Join(dir, name, "__init__")]
	}
	isSQL := func(dir string) bool { return path.Base(path.Join(rootName, dir)) == "sql" }

	best, bestRank := []string(nil), 0
	for _, dir := range directories(source.Within(files, within), within) {
		hasClasses := has(dir, "session") || has(dir, "dataframe") || has(dir, "column")
		if dir != within && !isSQL(dir) && !has(dir, "__init__") {
			continue
		}
		rank := 1 + slices.Index([]bool{
			isSQL(dir) && has(dir, "functions"), hasClasses && has(dir, "functions"), isSQL(dir) && hasClasses, has(dir, "functions"),
		}, true)
		if rank > 0 && (best == nil || rank < bestRank) {
			best, bestRank = []string{dir}, rank
		} else if rank > 0 && rank == bestRank && depth(dir) == depth(best[0]) {
			best = append(best, dir)
		}
	}
	if len(best) == 0 {
		return Home{}, ErrNoPackage
	}
	if len(best) > 1 {
		return Home{}, fmt.Errorf("holds several PySpark look-alikes; name one of %s", strings.Join(best, ", "))
	}

	top := best[0]
	if isSQL(top) {
		top = path.Dir(top) // It may be a namespace package.
	}
	for top != "." && has(path.Dir(top), "__init__") {
		top = path.Dir(top)
	}
	// A dot in a directory's name would read as a parent package.
	home := Home{Dir: top, Package: strings.ReplaceAll(path.Base(path.Join(rootName, top)), ".", "_")}
	home.Facade = home.Package
	if best[0] != top {
		home.Facade += "." + strings.ReplaceAll(strings.TrimPrefix(best[0], top+"/"), "/", ".")
	}
	return home, nil
}

// directories returns those that hold the files, at or below a top one, shallowest first.
func directories(files []string, top string) []string {
	dirs, seen := []string{top}, map[string]bool{top: true}
	for _, file := range files {
		for dir := path.Dir(file); !seen[dir] && dir != "."; dir = path.Dir(dir) {
			seen[dir] = true
			if !slices.ContainsFunc(strings.Split(strings.TrimPrefix(dir, top+"/"), "/"), func(name string) bool {
				return slices.Contains(known().Elsewhere, name)
			}) {
				dirs = append(dirs, dir)
			}
		}
	}
	slices.SortFunc(dirs, func(a, b string) int { return cmp.Or(depth(a)-depth(b), cmp.Compare(a, b)) })
	return dirs
}

func depth(dir string) int {
	if dir == "." {
		return 0
	}
	return 1 + strings.Count(dir, "/")
}
