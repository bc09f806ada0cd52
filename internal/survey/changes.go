package survey

import (
	"sync"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/cache"
	"sparkaudit/internal/spark/change"
)

// changeLog remembers each function's changes between the releases. Finding them decodes
// every release's tests, which is most of the work in a survey of all functions. They
// depend only on the releases' commits and on this build, to which the store binds each entry.
type changeLog struct {
	store   *cache.Store
	key     string
	compute func(*audit.Subject)

	mutex  sync.Mutex
	byName map[string]change.Result
	grown  bool
}

// openChangeLog keeps nothing between runs if the store is nil.
func (s *Sources) openChangeLog(store *cache.Store) *changeLog {
	log := &changeLog{store: store, key: "changes", compute: s.compareSuccessive}
	for _, catalog := range s.Catalogs {
		log.key += "\x00" + catalog.Release.Name + "\x00" + catalog.Release.Commit
	}
	if !store.Get(log.key, &log.byName) {
		log.byName = map[string]change.Result{}
	}
	return log
}

// fill sets what differs between a subject's releases, and what could not be compared.
func (l *changeLog) fill(subject *audit.Subject) {
	l.mutex.Lock()
	stored, known := l.byName[subject.Name]
	l.mutex.Unlock()
	if known {
		subject.Changes, subject.Uncompared = stored.Changes, stored.Uncompared
		return
	}
	l.compute(subject)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.byName[subject.Name], l.grown = change.Result{Changes: subject.Changes, Uncompared: subject.Uncompared}, true
}

func (l *changeLog) save() {
	if l.grown {
		l.store.Put(l.key, l.byName)
	}
}
