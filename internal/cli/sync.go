package cli

import (
	"context"

	"github.com/spf13/cobra"

	"sparkaudit/internal/report"
	"sparkaudit/internal/spark"
)

func (a *app) syncCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sync",
		Short: "Fetch and index Spark's releases ahead of time",
		Long: `Fetch the releases into one bare repository in the cache, without history or a
checkout, and index them. Later runs use these copies, work offline, and quote
Spark's source. Run it again to follow a branch.`,
		Example: `  sparkaudit sync
  sparkaudit sync --spark-repo ../spark --spark 3.4.4,master`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.sync(command.Context()) },
	}
}

func (a *app) sync(ctx context.Context) error {
	format, err := a.prepare(commonFormats)
	if err != nil {
		return err
	}
	a.settings.releasesFromTree = false // To run sync is to ask for the download.
	sources, err := a.openSpark(ctx, (*spark.Library).Sync)
	if err != nil {
		return err
	}
	record := sources.Releases()
	return a.publish(format, report.Sync, record)
}
