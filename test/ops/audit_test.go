package ops

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mill-game/mill/internal/servertest"
	"github.com/mill-game/mill/internal/servertest/crowd"
)

// complaints collects errors in place of failing the test, while it is listening.
type complaints struct {
	testing.TB
	listening bool
	text      string
}

func (c *complaints) Errorf(format string, args ...any) {
	if !c.listening {
		c.TB.Errorf(format, args...)
		return
	}
	c.text += fmt.Sprintf(format+"\n", args...)
}

// The crash tests prove only as much as the crowd's audit can notice.
func TestTheAuditNoticesDamage(t *testing.T) {
	t.Parallel()
	server, heard := servertest.Start(t), &complaints{TB: t}
	players := crowd.Start(heard, *seed, 1, server.URL)
	players.AwaitMoves(200)
	players.Finish(server.URL)
	server.Stop()
	sound := readFile(t, databaseIn(server.Data))

	heard.listening = true
	for damage, complaint := range map[string]string{
		`UPDATE games SET moves = ''`:                               "the acknowledged moves",
		`UPDATE games SET reason = 'timeout'`:                       "the result",
		`DELETE FROM games`:                                         "is gone",
		`UPDATE stats SET wins = wins + 1 WHERE against = 'people'`: "against people",
		`UPDATE stats SET draws = draws + 1 WHERE board = 0`:        "has the total",
		`UPDATE ratings SET rating = rating + 1`:                    "has the ratings",
	} {
		writeFile(t, databaseIn(server.Data), sound)
		query[int](t, server.Data, damage+` RETURNING 1`)
		server.Restart()
		heard.text = ""
		if players.Audit(server.URL, players.Acknowledged()); !strings.Contains(heard.text, complaint) {
			t.Errorf("after %s, the audit said %q", damage, heard.text)
		}
		server.Stop()
	}
}
