// Package history measures how many of the parity bugs that DataFusion went on
// to fix an audit would have shown. fixes.tsv lists them.
//
// A fix is seen when its function has a warning or an error of one of the fix's
// kinds before it, and that finding is gone after it.
//
// With the tag "history", and REAL_DATAFUSION_GIT naming a clone of DataFusion,
// each fix is measured at its own commit. With the tag "real" it is measured
// between two releases, where one vanished finding may stand for two fixes.
package history
