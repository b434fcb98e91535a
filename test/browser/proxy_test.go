package browser

import (
	"strings"
	"testing"

	"github.com/mill-game/mill/internal/servertest/proxy"
)

func TestFriendsPlayBehindNginx(t *testing.T) {
	t.Parallel()
	for name, setup := range map[string]proxy.Setup{
		"at the root":        {File: "nginx.conf"},
		"under a subpath":    {File: "nginx-subpath.conf"},
		"without WebSockets": {File: "nginx-subpath.conf", Without: "proxy_set_header Upgrade"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			chromium(t)
			site := proxy.Start(t, setup)
			host := newTab(t, site.URL, device{}).startGame(body{"opponent": "friend"})
			path := "/g/" + host.gameID()
			if link := host.invitationLink(); link != site.URL+path {
				t.Errorf("the invitation is %s, want %s", link, site.URL+path)
			}
			host.waitUntil(`document.querySelector("img.qr")?.naturalWidth > 0`)

			guest := newTab(t, site.URL, device{language: "ru"}).open(path)
			guest.press("ПРИНЯТЬ ВЫЗОВ")
			host.awaitTurn(0)
			host.play("d2")
			guest.awaitTurn(1)
			guest.reload() // the cookie keeps the seat
			guest.awaitTurn(1)
			guest.play("d6")
			host.expectPieces("d2 white, d6 black")

			blocked := setup.Without != ""
			if warned := strings.Contains(site.Server.Output(), "proxy_set_header Upgrade $http_upgrade"); warned != blocked {
				t.Errorf("the log says to pass WebSockets: %t, want %t", warned, blocked)
			}
		})
	}
}
