package cli

import "github.com/spf13/cobra"

func (a *app) differencesCommand() *cobra.Command {
	return &cobra.Command{Use: "differences", Hidden: true}
}
