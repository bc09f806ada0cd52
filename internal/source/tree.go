// Package source reads the files of a Spark release or an engine, and finds
// those that are no longer where they were expected.
package source

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the largest file that a Tree reads.
const MaxFileSize = 32 << 20

// Tree is a read-only set of text files, named by slash-separated paths from
// its root. It is safe for concurrent use.
type Tree interface {
	// List returns the sorted paths of all files at or below a path. "." is the
	// root. A path that does not exist has none, and is no error.
	List(path string) ([]string, error)
	// Read returns a file's text, as Decode gives it. The error for a file that
	// does not exist matches fs.ErrNotExist.
	Read(path string) (string, error)
}

// Decode turns a file's bytes into text with no byte-order mark and with Unix line ends.
func Decode(data []byte) (string, error) {
	text, err := plain(data)
	return string(text), err
}

// plain copies nothing of a file that is plain already.
func plain(data []byte) (text []byte, err error) {
	if len(data) > 0 && data[0] >= utf8.RuneSelf {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		lineEnd := "\r\n"
		if bytes.IndexByte(data, '\n') < 0 {
			lineEnd = "\r" // Elsewhere a lone one is data, as in Spark's golden results.
		}
		data = bytes.ReplaceAll(data, []byte(lineEnd), []byte("\n"))
	}
	return data, err
}

// View lends a file's text to use, which must not keep it. On disk, that takes no fresh memory.
func View(tree Tree, path string, use func(text []byte)) error {
	if dir, onDisk := tree.(*Dir); onDisk {
		return dir.view(path, use)
	}
	text, err := tree.Read(path)
	if err == nil {
		use([]byte(text))
	}
	return err
}

// CheckSize refuses a file larger than MaxFileSize.
func CheckSize(path string, size int64) error {
	if size > MaxFileSize {
		return fmt.Errorf("%s is %d bytes, over the limit of %d MiB", path, size, MaxFileSize>>20)
	}
	return nil
}

// Within returns those of the sorted paths that are at or below a path.
func Within(sorted []string, path string) []string {
	if path == "." {
		return sorted
	}
	if at, found := slices.BinarySearch(sorted, path); found {
		return sorted[at : at+1 : at+1]
	}
	start, _ := slices.BinarySearch(sorted, path+"/")
	end, _ := slices.BinarySearch(sorted, path+"0") // '0' follows '/'
	return sorted[start:end:end]
}

// Memory is a Tree of texts by path.
type Memory map[string]string

// List implements Tree.
func (m Memory) List(path string) ([]string, error) {
	return Within(slices.Sorted(maps.Keys(m)), path), nil
}

// Read implements Tree.
func (m Memory) Read(path string) (string, error) {
	text, found := m[path]
	if !found {
		return "", &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return text, nil
}
