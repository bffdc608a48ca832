package warehouse

// Shelf counts what is in stock, by article.
type Shelf struct {
	counts map[string]int
}

// Take removes some of an article, and says whether there was enough.
func (s *Shelf) Take(sku string, count int) bool {
	if s.counts[sku] < count {
		return false
	}
	s.counts[sku] -= count
	return true
}
