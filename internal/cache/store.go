// Package cache keeps derived data on disk. It is disposable: an entry that is
// damaged, or that another build wrote, is a miss.
package cache

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/google/renameio/v2"
)

const checksumSize = 8

// Store is a directory of entries. A nil Store keeps nothing.
type Store struct {
	dir  string
	warn func(error)
}

// Open returns the store in a directory, which is made on the first write. A
// write that fails costs only time, so it is passed to warn, once.
func Open(dir string, warn func(error)) *Store {
	var once sync.Once
	return &Store{dir: dir, warn: func(err error) { once.Do(func() { warn(err) }) }}
}

// Get decodes the entry for a key into value, and reports whether it could.
func (s *Store) Get(key string, value any) bool {
	if s == nil {
		return false
	}
	data, err := os.ReadFile(s.path(key))
	if err != nil || len(data) < checksumSize {
		return false
	}
	sum, err := checksum(key, data[checksumSize:])
	return err == nil && bytes.Equal(sum, data[:checksumSize]) && Decode(data[checksumSize:], value) == nil
}

// Put replaces the entry for a key, atomically.
func (s *Store) Put(key string, value any) {
	if s == nil {
		return
	}
	if err := s.put(key, value); err != nil {
		s.warn(fmt.Errorf("cannot write the cache, so the next run will be no faster: %w", err))
	}
}

func (s *Store) put(key string, value any) error {
	payload := Encode(value)
	sum, err := checksum(key, payload)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.dir, 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(s.path(key), append(sum, payload...), 0o644, renameio.WithTempDir(s.dir))
}

func (s *Store) path(key string) string {
	return filepath.Join(s.dir, fmt.Sprintf("%016x", xxhash.Sum64String(key)))
}

// checksum binds a payload to its key and to this build.
func checksum(key string, payload []byte) ([]byte, error) {
	build, err := buildID()
	digest := xxhash.NewWithSeed(build)
	_, _ = digest.WriteString(key)
	_, _ = digest.Write(payload)
	return binary.BigEndian.AppendUint64(nil, digest.Sum64()), err
}

// buildID hashes the head of the executable, where the linker writes a digest
// of all its code and embedded files. Hashing the whole would slow every run.
var buildID = sync.OnceValues(func() (uint64, error) {
	path, err := os.Executable()
	if err != nil {
		return 0, err
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	digest := xxhash.New()
	_, err = io.CopyN(digest, file, 64<<10)
	return digest.Sum64(), err
})
