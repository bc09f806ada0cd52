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
		_ = folder.Close() // It was only read.
	}
	return d.root.Close()
}

// folder opens a directory from the one above it. It is nil if that fails, or if too many are open.
func (d *Dir) folder(name string) (*os.Root, error) {
	if name == "." {
		return d.root, nil
	}
	if folder, open := d.folders[name]; open || len(d.folders) >= mostOpenFolders {
		return folder, nil
	}
	above, err := d.folder(path.Dir(name))
	if above == nil {
		return nil, err
	}
	folder, err := above.OpenRoot(path.Base(name) + "/.") // With the dot, a named pipe is refused, not waited for.
	if err == nil {
		d.folders[name] = folder
	}
	return folder, err
}

func (d *Dir) open(name string) (file *os.File, err error) {
	// Without O_NONBLOCK, opening a named pipe would hang.
	const flags = os.O_RDONLY | syscall.O_NONBLOCK
	if !fs.ValidPath(name) {
		return d.root.OpenFile(name, flags, 0)
	}
	d.mutex.Lock()
	folder, err := d.folder(path.Dir(name))
	d.mutex.Unlock()
	if folder != nil {
		file, err = folder.OpenFile(path.Base(name), flags, 0)
	}
	switch {
	case file != nil:
		return file, nil
	case errors.Is(err, syscall.ENOENT):
		return nil, &fs.PathError{Op: "openat", Path: name, Err: syscall.ENOENT}
	}
	return d.root.OpenFile(name, flags, 0) // A link may leave its folder and stay in the tree.
}

// List implements Tree. It leaves out hidden directories and build output.
func (d *Dir) List(path string) ([]string, error) { return ListThroughLinks(d, path) }

// Walk implements Linked.
func (d *Dir) Walk(path string) (files, links []string, err error) {
	if _, err := d.LeadsToDirectory(path); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	// The walk starts inside the root, and so stays there. The root's own would stat every file.
	err = fs.WalkDir(os.DirFS(d.root.Name()), path, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Type() == fs.ModeSymlink:
			links = append(links, name)
		case !entry.IsDir():
			files = append(files, name)
		case name != path && Ignored(entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	return files, links, err
}

// LeadsToDirectory implements Linked.
func (d *Dir) LeadsToDirectory(link string) (bool, error) {
	info, err := fs.Stat(d.root.FS(), link)
	return err == nil && info.IsDir(), err
}

// Ignored reports whether a directory of that name holds no source of the project's own.
func Ignored(directory string) bool {
	return strings.HasPrefix(directory, ".") || directory == "target" || directory == "node_modules"
}

// Read implements Tree.
func (d *Dir) Read(path string) (text string, err error) {
	err = d.view(path, func(data []byte) { text = string(data) })
	return text, err
}

// buffers start large enough for most files, so that they seldom move to fresh memory.
var buffers = sync.Pool{New: func() any { return new(make([]byte, 0, 256<<10)) }}

func (d *Dir) view(path string, use func(text []byte)) error {
	file, err := d.open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	if err := CheckSize(path, info.Size()); err != nil {
		return err
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], int(info.Size()))[:info.Size()]
	if _, err := io.ReadFull(file, *buffer); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	text, err := plain(*buffer)
	if err == nil {
		use(text)
	}
	return err
}
