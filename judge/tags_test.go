//go:build linux && !portable

package main

const (
	buildTags = ""
	confined  = true
)
