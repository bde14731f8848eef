//go:build !linux || portable

package main

const (
	buildTags = "portable"
	confined  = false
)
