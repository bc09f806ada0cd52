// Command sparkaudit shows where a Spark-compatible engine differs from Apache Spark.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"sparkaudit/internal/cli"
)

// grace is how long an interrupted command has to stop its engines and remove its scratch files.
const grace = 2 * time.Second

// exitInterrupted is what shells report for Ctrl-C.
const exitInterrupted = 130

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(grace)
		os.Exit(exitInterrupted)
	})
	code := cli.Run(ctx, os.Args[1:], os.Getenv, os.Stdout, os.Stderr)
	if ctx.Err() != nil {
		code = exitInterrupted
	}
	os.Exit(code)
}
