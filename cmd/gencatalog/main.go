// Command gencatalog writes the built-in catalog. `make catalog` runs it.
package main

import (
	"fmt"
	"os"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/spark"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: gencatalog SPARK_REPOSITORY OUTPUT_FILE")
		os.Exit(2)
	}
	indexes, err := spark.IndexDefaults(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], cache.Encode(indexes), 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "gencatalog:", err)
		os.Exit(1)
	}
}
