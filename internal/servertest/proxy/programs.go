package proxy

import (
	"fmt"
	"regexp"
	"strings"
)

// nginxFrame stands in for the system's nginx.conf: one process, with all its files in one folder.
const nginxFrame = `
daemon off;
master_process off;
pid %[1]s/nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path %[1]s;
    proxy_temp_path %[1]s;
    fastcgi_temp_path %[1]s;
    uwsgi_temp_path %[1]s;
    scgi_temp_path %[1]s;
%[2]s
}`

var letsEncryptFolder = regexp.MustCompile(`/etc/letsencrypt/live/[^/]+`)

var nginx = program{
	name: "nginx",
	configure: func(documented, port, folder string) string {
		site := strings.Replace(documented, "listen 443", "listen 127.0.0.1:"+port, 1)
		return fmt.Sprintf(nginxFrame, folder, letsEncryptFolder.ReplaceAllLiteralString(site, folder))
	},
	arguments: func(config, folder string) []string { return []string{"-e", "stderr", "-p", folder, "-c", config} },
}

// caddyOptions keep Caddy from opening other ports, and from asking anyone for a certificate.
const caddyOptions = `{
	admin off
	auto_https off
	servers {
		protocols h1 h2
	}
}
`

var caddySite = regexp.MustCompile(`(?m)^[\w.]+ \{$`)

var caddy = program{
	name: "caddy",
	configure: func(documented, port, folder string) string {
		site := fmt.Sprintf("https://localhost:%s {\n\tbind 127.0.0.1\n\ttls %s/%s %[2]s/%[4]s", port, folder, certificateFile, keyFile)
		return caddyOptions + caddySite.ReplaceAllLiteralString(documented, site)
	},
	arguments: func(config, _ string) []string { return []string{"run", "--adapter", "caddyfile", "--config", config} },
}
