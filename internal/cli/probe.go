package cli

import (
	"context"

	"github.com/spf13/cobra"

	"sparkaudit/internal/model"
	"sparkaudit/internal/survey"
)

func (a *app) probeCommand() *cobra.Command {
	return &cobra.Command{Use: "probe", Hidden: true}
}

// prove adds what --engine shows to a record. It does nothing without that flag.
func (a *app) prove(context.Context, *survey.Sources, *model.Record) error { return nil }
