package cli

import "github.com/spf13/cobra"

func (a *app) suggestCommand() *cobra.Command {
	return &cobra.Command{Use: "suggest", Hidden: true}
}
