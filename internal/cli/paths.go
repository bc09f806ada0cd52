package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
)

// within gives the path of a file in a tree, through any links that stay in that tree.
func within(root, name string) (string, error) {
	path := filepath.Join(root, filepath.FromSlash(name))
	if !staysWithin(root, path) {
		return "", fmt.Errorf("%s leads outside %s", name, root)
	}
	if target, err := realPath(path); err == nil {
		return target, nil
	}
	return path, nil
}

func writeWithin(root, name, content string) error {
	path, err := within(root, name)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return err
	}
	return writeFile(path, []byte(content))
}

// staysWithin follows links as far as the path exists. Git's own directory is not within the tree.
func staysWithin(dir, path string) bool {
	existing := ancestor(path, exists)
	resolved, err := realPath(existing)
	if err != nil {
		return false
	}
	relative, err := filepath.Rel(dir, filepath.Join(resolved, strings.TrimPrefix(path, existing)))
	inGit := slices.ContainsFunc(strings.Split(relative, string(filepath.Separator)), func(part string) bool { return strings.EqualFold(part, ".git") })
	return err == nil && filepath.IsLocal(relative) && !inGit
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func contains(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// ancestor returns the nearest directory at or above dir that passes the test, or "".
func ancestor(dir string, test func(string) bool) string {
	for ; !test(dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}

func samePath(one, other string) bool {
	one, _ = filepath.Abs(one) // Without a working directory, neither can be written.
	other, _ = filepath.Abs(other)
	return one == other
}

// checkoutAround returns the git work tree that holds a directory, or "", and the directory's path below it.
func checkoutAround(dir string) (checkout, below string) {
	checkout = ancestor(dir, func(dir string) bool { return exists(filepath.Join(dir, ".git")) })
	if checkout == "" {
		return "", ""
	}
	return checkout, strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(dir, checkout)), "/")
}

// writeFile writes whole or not at all.
func writeFile(path string, data []byte) (err error) {
	if info, statErr := os.Lstat(path); statErr == nil && !info.Mode().IsRegular() {
		err = os.WriteFile(path, data, 0o644) // A device, pipe or link must not be replaced.
	} else {
		err = renameio.WriteFile(path, data, 0o644, renameio.WithTempDir(filepath.Dir(path)))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return nil
}
