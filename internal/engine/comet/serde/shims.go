package serde

import (
	"strings"

	"sparkaudit/internal/engine/suite"
	"sparkaudit/internal/syntax"
	"sparkaudit/rules"
)

// shimDir matches the directories that are compiled for some releases only: spark-3.5, spark-4.x, spark-4.1+.
var shimDir = rules.Pattern(`(?:^|/)(spark-(pre-)?(\d+\.(?:\d+|x))(\+|-plus)?)/`)

func shimOf(path string) string {
	if match := shimDir().FindStringSubmatch(path); match != nil {
		return match[1]
	}
	return ""
}

// compiledFor tells which files a build for a release takes. A release that is
// newer than every shim gets the newest, which is what its port would start from.
func compiledFor(release string, files []*syntax.File) func(path string) bool {
	var newest suite.Line
	for _, file := range files {
		if match := shimDir().FindStringSubmatch(file.Path); match != nil {
			if line, _ := suite.LineOf(match[3]); line.Compare(newest) > 0 {
				newest = line
			}
		}
	}
	target, _ := suite.LineOf(release)
	if target.Compare(newest) > 0 {
		target = newest
	}
	return func(path string) bool {
		match := shimDir().FindStringSubmatch(path)
		if match == nil {
			return true
		}
		line, _ := suite.LineOf(match[3])
		switch {
		case match[2] != "":
			return target.Compare(line) < 0
		case match[4] != "":
			return target.Compare(line) >= 0
		case strings.HasSuffix(match[3], "x"):
			return target.Major == line.Major
		}
		return target == line
	}
}
