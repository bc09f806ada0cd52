package scala

import (
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/scala/reach"
	"sparkaudit/internal/source"
	"sparkaudit/rules"
)

var quotedKey = rules.Pattern(`"(\w+(?:\.\w+)+)"`)

// settingsMark is in the name of each file that defines keys of settings.
const settingsMark = "Conf"

// vocabulary lists, sorted, a release's error classes and the keys of its settings.
func vocabulary(tree source.Tree, paths []string, errors reach.Catalog) (words []string) {
	for class, entry := range errors {
		words = append(words, class)
		for subclass := range entry.SubClass {
			words = append(words, class+"."+subclass)
		}
	}
	for _, file := range paths {
		if strings.Contains(path.Base(file), settingsMark) {
			text, _ := tree.Read(file) // program.Load has reported any that cannot be read
			for _, match := range quotedKey().FindAllStringSubmatch(text, -1) {
				words = append(words, match[1])
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}
