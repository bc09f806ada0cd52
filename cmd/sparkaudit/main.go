// Command sparkaudit shows where a Spark-compatible engine differs from Apache Spark.
package main

import (
	"context"
	"os"

	"sparkaudit/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Getenv, os.Stdout, os.Stderr))
}
