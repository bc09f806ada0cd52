package cli

import (
	"errors"
	"os"

	"sparkaudit/internal/probe"
	"sparkaudit/internal/report"
)

// compareRuns leaves the exit code at 0 whatever moved, as diff does.
func (a *app) compareRuns(paths []string) error {
	format, err := a.prepare(commonFormats)
	if err != nil {
		return err
	}
	if len(paths) != 2 {
		return errors.New("--compare takes two files that --save wrote, the earlier first")
	}
	var runs [2]*probe.Saved
	for i, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		a.closers = append(a.closers, file)
		if runs[i], err = probe.ReadSaved(path, file); err != nil {
			return err
		}
	}
	comparison := probe.CompareRuns(runs[0], runs[1])
	err = a.emit(format, func(out report.Output) error { return report.Runs(out, comparison) })
	if err == nil && comparison.Shared == 0 {
		return incomplete(errors.New("the runs share no call, so nothing was compared"))
	}
	return err
}
