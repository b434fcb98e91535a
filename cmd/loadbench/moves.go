package main

import (
	"errors"
	"sync/atomic"
	"time"
)

// rounds is how often the two sides of a comparison take turns.
const rounds = 5

// moves compares saved moves a second with requests that do nothing, from as many clients.
func (b *bench) moves(s *server) error {
	tables, err := s.newTables(b.Games)
	if err != nil {
		return err
	}
	doNothing := func(int) error { return s.doNothing() }
	move := func(i int) error {
		_, err := tables[i].move()
		return err
	}
	if err := inParallel(b.Games, b.Games, doNothing); err != nil { // opens the connections
		return err
	}

	var idle, saved throughput
	var ratios []float64
	for round := range rounds {
		if err := errors.Join(b.hammer(s, &idle, doNothing), b.hammer(s, &saved, move)); err != nil {
			return err
		}
		ratios = append(ratios, 100*saved.perSecond[round]/idle.perSecond[round])
	}
	report("doing nothing: %.0f a second, %v of server CPU each", median(idle.perSecond), median(idle.cpuEach))
	report("saved moves across %d games: %.0f a second, %v of server CPU each", b.Games, median(saved.perSecond), median(saved.cpuEach))
	report("ratio: %.0f%% (%.0f%% to %.0f%% over %d rounds)", median(ratios), percentile(ratios, 0), percentile(ratios, 1), rounds)
	return nil
}

// throughput holds one figure for each round.
type throughput struct {
	perSecond []float64
	cpuEach   []time.Duration
}

// hammer has one client for each game repeat a request for a phase.
func (b *bench) hammer(s *server, result *throughput, request func(client int) error) error {
	var done atomic.Int64
	cpuBefore, beforeErr := s.cpuTime()
	began := time.Now()
	err := inParallel(b.Games, b.Games, func(client int) (err error) {
		for first := true; err == nil && (first || time.Since(began) < b.Phase); first = false {
			err = request(client)
			done.Add(1)
		}
		return err
	})
	result.perSecond = append(result.perSecond, float64(done.Load())/time.Since(began).Seconds())
	cpuAfter, afterErr := s.cpuTime()
	result.cpuEach = append(result.cpuEach, ((cpuAfter - cpuBefore) / time.Duration(done.Load())).Round(time.Microsecond))
	return errors.Join(err, beforeErr, afterErr)
}
