package shop

import (
	"fmt"
	web "net/url"
)

const Limit = 3

const (
	Small Size = iota
	Large
)

var low, high = 1, 2

var double = func(x int) int { return x * 2 }

type (
	Size  int
	Alias = web.URL
)

// Cart holds items.
type Cart[T any] struct {
	*web.URL
	Size
	a, b  int
	Items []T `json:"items"`
}

type Priced interface {
	fmt.Stringer
	Total(rate float64) (net int, err error)
}

func init() {}

func init() {}

func (c *Cart[T]) Total(a, b int, rest ...string) (sum int) {
	count := map[int]Cart[T]{a: {b: b}}
	add := func(n int) { sum += n }
outer:
	for key, cart := range count {
		switch kind := any(cart).(type) {
		case string:
			fmt.Println(kind, `raw`, c.Items)
			continue outer
		default:
			defer func() { add(key) }()
		}
	}
	return
}
