package syntax

import "github.com/smacker/go-tree-sitter/python"

// Python is the grammar of modules and of their .pyi stubs.
var Python = newLanguage(python.GetLanguage(), nil)
