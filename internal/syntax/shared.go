package syntax

import (
	"sync"
)

// Shared parses each distinct file once, however many goroutines ask for it.
// Its zero value is ready to use.
type Shared struct {
	files sync.Map
	// pieces is nil unless the Shared is one of a Series.
	pieces *sync.Map
}

type sharedKey struct{ path, text string }

// Parse is Language.Parse, remembered by path and content.
func (s *Shared) Parse(language *Language, path, text string) (*File, error) {
	parse, _ := s.files.LoadOrStore(sharedKey{path, text}, sync.OnceValues(func() (*File, error) {
		return s.ParseBriefly(language, path, text)
	}))
	return parse.(func() (*File, error))()
}

// ParseBriefly is Parse for a file that only the caller wants, so that its tree is not kept.
func (s *Shared) ParseBriefly(language *Language, path, text string) (*File, error) {
	if language.normalise != nil && len(text) <= maxSize {
		if file := language.parseInPieces(path, text, s.pieces); file != nil {
			return file, nil
		}
	}
	return language.parse(path, 1, text, s.pieces)
}

// Series parses several versions or parts of one code base. It keeps the texts and Scala definitions that
// it has seen in a compact form, and parses none twice. Its zero value is ready to use.
type Series struct {
	pieces sync.Map
}

// Next returns the Shared for one version. Its trees are freed with it.
func (s *Series) Next() *Shared { return &Shared{pieces: &s.pieces} }
