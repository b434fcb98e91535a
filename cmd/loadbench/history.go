package main

import (
	"errors"
	"time"
)

const (
	historySamples = 500
	startUpSamples = 9
)

// history compares two servers, one with a tenth of the other's finished games.
func (b *bench) history() error {
	return b.install(func(small installation) error {
		return b.install(func(large installation) error {
			smallToken, smallErr := small.fill(b.Stored / 10)
			largeToken, largeErr := large.fill(b.Stored)
			if err := errors.Join(smallErr, largeErr); err != nil {
				return err
			}
			report("median with %d finished games, with %d, and their ratio", b.Stored/10, b.Stored)

			pair := [2]installation{small, large}
			err := compare("start-up", startUpSamples, func(side int) (took time.Duration, err error) {
				err = pair[side].serve(func(s *server) error {
					took = s.startUp.Round(time.Microsecond)
					return nil
				})
				return took, err
			})
			if err != nil {
				return err
			}
			return small.serve(func(smaller *server) error {
				return large.serve(func(larger *server) error {
					return compareRequests([2]*server{smaller, larger}, [2]string{smallToken, largeToken})
				})
			})
		})
	})
}

// compareRequests times each server's answers to the player with the most games.
func compareRequests(servers [2]*server, tokens [2]string) error {
	var tables [2]*table
	for side, s := range servers {
		fresh, err := s.newTables(1)
		if err != nil {
			return err
		}
		tables[side] = fresh[0]
	}
	err := compare("a move", historySamples, func(side int) (time.Duration, error) { return tables[side].move() })
	for _, path := range []string{"/me/stats", "/me/games", "/me/games?status=playing", "/leaderboard"} {
		err = errors.Join(err, compare(path, historySamples, func(side int) (time.Duration, error) {
			return timed(func() error { return servers[side].get(tokens[side], path, nil) })
		}))
	}
	return err
}

// compare measures the two sides in turn, so that a drifting machine treats them alike.
func compare(what string, samples int, measure func(side int) (time.Duration, error)) error {
	var times [2][]time.Duration
	for i := range 2 * samples {
		took, err := measure(i % 2)
		if err != nil {
			return err
		}
		times[i%2] = append(times[i%2], took)
	}
	small, large := median(times[0]), median(times[1])
	report("%-26s %10v %10v %5.2f", what, small, large, float64(large)/float64(small))
	return nil
}
