package cli

import (
	"fmt"
	"os"
	"path/filepath"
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
