package datafusion

import (
	"path"
	"slices"
	"sync"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/datafusion/udf"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// lazyCrate reads a crate's names on first use, and what its functions do only once that is asked.
type lazyCrate struct {
	*reader
	hint source.Hint
	// before is the crate whose names hide this one's, or nil.
	before *lazyCrate

	mutex sync.Mutex
	known *crate
}

// about returns the crate, with the function of that name described if it has one.
func (l *lazyCrate) about(name string) *crate {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.known == nil || !l.known.serves(name) {
		l.known = l.read(name)
	}
	return l.known
}

// names returns the crate with perhaps no function described.
func (l *lazyCrate) names() *crate { return l.about("") }

// choose picks the functions to describe. Whoever asks about one will soon ask about its neighbours.
func (l *lazyCrate) choose(asked string, names []string, hiding *crate) []string {
	if l.One && !slices.Contains(names, asked) {
		return nil
	}
	if l.Likely == nil {
		return names
	}
	likely := l.Likely()
	return slices.DeleteFunc(names, func(name string) bool {
		_, isLikely := slices.BinarySearch(likely, name)
		return name != asked && (!isLikely || hiding.has(name))
	})
}

// parser spends memory to parse once what several crates use, unless the run reads few of them.
func (l *lazyCrate) parser() *syntax.Shared {
	if l.One {
		return &syntax.Shared{}
	}
	return l.series.Next()
}

func (l *lazyCrate) read(name string) *crate {
	hiding := &crate{}
	if l.before != nil {
		hiding = l.before.names() // Not while parsing is held, for which that crate may be waiting.
	}
	serves := func(c *crate) bool { return c.serves(name) }
	read, err := cache.Derive(l.Store, l.Key+"\x00"+l.hint.Step, l.Tree, serves, func(tree source.Tree) (*crate, error) {
		root, problem := findRoot(tree, l.hint)
		result := &crate{}
		if problem != nil {
			result.Problems = []model.Problem{*problem}
		}
		if root == "" {
			return result, nil
		}
		l.parsing <- struct{}{}
		defer func() { <-l.parsing }()
		found, err := udf.ReadCrate(tree, l.parser(), path.Dir(path.Dir(root)), func(names []string) []string {
			result.Described = l.choose(name, names, hiding)
			return result.Described
		})
		if err == nil {
			result.fill(found)
		}
		return result, err
	})
	if err != nil {
		return &crate{Problems: []model.Problem{engine.Unreadable(l.hint.Step, l.hint.Paths[0], err)}}
	}
	return read
}
