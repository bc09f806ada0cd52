package cli

import "sparkaudit/rules"

var (
	// A Spark Connect URL's parameters follow its first semicolon, and any of them may be a credential.
	connectParameters = rules.Pattern(`(?i)(\bsc:/+[^\s;?]*[;?])(?:\\"|[^\s"])+`)
	userInfo          = rules.Pattern(`(?i)(\bsc:/+)[^\s/;@]+@`)
)

// hideSecrets cuts what may be secret out of each sc:// URL in a message, wherever the URL was given by mistake.
func hideSecrets(message string) string {
	return userInfo().ReplaceAllString(connectParameters().ReplaceAllString(message, "${1}..."), "${1}...@")
}
