package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
)

// Dir is a Tree on disk. It never reads outside its root, even through a symbolic link.
type Dir struct {
	root *os.Root
}

// OpenDir opens a directory as a Tree.
func OpenDir(path string) (*Dir, error) {
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return &Dir{root: root}, nil
}

// Close releases the directory.
func (d *Dir) Close() error { return d.root.Close() }

// List implements Tree. It leaves out hidden directories and build output.
func (d *Dir) List(path string) ([]string, error) {
	var files []string
	err := fs.WalkDir(d.root.FS(), path, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == path && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)):
			return nil
		case err != nil:
			return err
		case !entry.IsDir():
			files = append(files, name)
		case name != path && Ignored(entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	slices.Sort(files)
	return files, err
}

// Ignored reports whether a directory of that name holds no source of the project's own.
func Ignored(directory string) bool {
	return strings.HasPrefix(directory, ".") || directory == "target" || directory == "node_modules"
}

// Read implements Tree.
func (d *Dir) Read(path string) (string, error) {
	// Without O_NONBLOCK, opening a named pipe would hang.
	file, err := d.root.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file", path)
	}
	if err := CheckSize(path, info.Size()); err != nil {
		return "", err
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return Decode(data)
}
