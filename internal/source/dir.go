package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// Dir is a Tree on disk. It never reads outside its root, even through a symbolic link.
type Dir struct {
	root *os.Root

	mutex sync.Mutex
	// folders stay open, since the root opens every part of a path anew.
	folders map[string]*os.Root
}

const mostOpenFolders = 200

// OpenDir opens a directory as a Tree.
func OpenDir(path string) (*Dir, error) {
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return &Dir{root: root, folders: map[string]*os.Root{}}, nil
}

// Close releases the directory.
func (d *Dir) Close() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, folder := range d.folders {
		if folder != nil {
			_ = folder.Close() // It was only read.
		}
	}
	return d.root.Close()
}

// folder is nil for a directory that is not kept open.
func (d *Dir) folder(name string) *os.Root {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	folder, tried := d.folders[name]
	if !tried && len(d.folders) < mostOpenFolders {
		folder, _ = d.root.OpenRoot(name + ".") // The root names the cause when the file is opened.
		d.folders[name] = folder
	}
	return folder
}

func (d *Dir) open(name string) (*os.File, error) {
	// Without O_NONBLOCK, opening a named pipe would hang.
	const flags = os.O_RDONLY | syscall.O_NONBLOCK
	dir, base := path.Split(name)
	if folder := d.folder(dir); folder != nil {
		if file, err := folder.OpenFile(base, flags, 0); err == nil {
			return file, nil
		}
	}
	return d.root.OpenFile(name, flags, 0) // A link may leave its folder and stay in the tree.
}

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
	file, err := d.open(path)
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
