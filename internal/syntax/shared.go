package syntax

import "sync"

// Shared parses each distinct file once, however many releases or goroutines ask for it.
// Its zero value is ready to use.
type Shared struct {
	files sync.Map
}

type sharedKey struct{ path, text string }

// Parse is Language.Parse, remembered by path and content.
func (s *Shared) Parse(language *Language, path, text string) (*File, error) {
	parse, _ := s.files.LoadOrStore(sharedKey{path, text}, sync.OnceValues(func() (*File, error) {
		return language.Parse(path, text)
	}))
	return parse.(func() (*File, error))()
}
