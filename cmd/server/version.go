package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by the linker in builds that have no version control at hand.
var version string

// currentVersion is what the linker was told, or else what Go recorded: a tag,
// or a commit with "+dirty" for a changed tree.
func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

type versionCmd struct{}

func (versionCmd) Run() error {
	fmt.Printf("mill %s (%s, %s/%s)\n", currentVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
