package stress

import "sync"

// first calls try for from, from+1 and so on, jobs at a time, while more says
// so. It returns the lowest index that gave a value, and that value, however
// the calls fell. With none, it returns the first index not tried, and nil.
// Nothing is running when it returns.
func first[T any](from, jobs int, more func(i int) bool, try func(i int) *T) (int, *T) {
	var (
		mu     sync.Mutex
		next   = from
		lowest int
		found  *T
		wg     sync.WaitGroup
	)
	take := func() (int, bool) {
		mu.Lock()
		defer mu.Unlock()
		if found != nil || !more(next) {
			return 0, false
		}
		next++
		return next - 1, true
	}
	for range jobs {
		wg.Go(func() {
			for i, ok := take(); ok; i, ok = take() {
				if value := try(i); value != nil {
					mu.Lock()
					if found == nil || i < lowest {
						lowest, found = i, value
					}
					mu.Unlock()
				}
			}
		})
	}
	if wg.Wait(); found == nil {
		return next, nil
	}
	return lowest, found
}
