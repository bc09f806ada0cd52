package source

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
)

// mostLinkedDirectories ends a loop of links, and keeps links from multiplying a tree.
const mostLinkedDirectories = 64

// Linked is a tree that may hold symbolic links.
type Linked interface {
	// Walk lists what is at or below a path, and follows no link below it.
	Walk(path string) (files, links []string, err error)
	// LeadsToDirectory fails for a link that leads out of the tree, or to nothing.
	LeadsToDirectory(link string) (bool, error)
}

// ListThroughLinks implements Tree.List. It enters linked directories, as test runners do.
func ListThroughLinks(tree Linked, at string) ([]string, error) {
	files, links, err := tree.Walk(at)
	if at == "." { // Whatever a link leads to is listed already.
		files, links = append(files, links...), nil
	}
	var unread error
	for entered := 0; len(links) > 0 && err == nil; links = links[1:] {
		link := links[0]
		isDir, refusal := tree.LeadsToDirectory(link)
		switch {
		case Ignored(path.Base(link)):
		case refusal != nil:
			// It may stand for many files. The cause is not wrapped, or a dangling link would pass for an absent path.
			files, unread = append(files, link), cmp.Or(unread, errors.New(refusal.Error()))
		case !isDir:
			files = append(files, link)
		case entered == mostLinkedDirectories:
			err = fmt.Errorf("%s has a loop of links, or more than %d links to directories", at, mostLinkedDirectories)
		default:
			var inner, more []string
			inner, more, err = tree.Walk(link)
			files, links, entered = append(files, inner...), append(links, more...), entered+1
		}
	}
	slices.Sort(files)
	return files, cmp.Or(err, unread)
}
