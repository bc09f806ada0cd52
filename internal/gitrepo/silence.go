package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-git/go-git/v5/storage/filesystem"
)

// patience is how long an origin may send nothing. go-git alone would wait for ever.
var patience = 2 * time.Minute

var errSilent = errors.New("the origin sent nothing")

// silenceWatch cancels a context unless it is written to.
type silenceWatch struct {
	timer *time.Timer
	cause func() error
}

func watchSilence(ctx context.Context) (context.Context, silenceWatch) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(patience, func() { cancel(errSilent) })
	return ctx, silenceWatch{timer, func() error { return context.Cause(ctx) }}
}

func (w silenceWatch) Write(data []byte) (int, error) {
	w.timer.Reset(patience)
	return len(data), nil
}

func (w silenceWatch) stop() { w.timer.Stop() }

func (w silenceWatch) explain(err error) error {
	if err != nil && errors.Is(w.cause(), errSilent) {
		return fmt.Errorf("%w for %s", errSilent, patience)
	}
	return err
}

// watchedStorage tells a watch of each part of a pack that arrives.
type watchedStorage struct {
	*filesystem.Storage
	watch silenceWatch
}

func (s watchedStorage) PackfileWriter() (io.WriteCloser, error) {
	pack, err := s.Storage.PackfileWriter()
	return struct {
		io.Writer
		io.Closer
	}{io.MultiWriter(s.watch, pack), pack}, err
}
