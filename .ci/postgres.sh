# shellcheck shell=bash
# A throwaway PostgreSQL for the tests. Part of .ci/run.

postgres_folder=${scratch:?}/postgres

as_postgres() {
	local program
	program=$(compgen -G "/usr/lib/postgresql/*/bin/$1" | sort -V | tail -n 1)
	(cd / && runuser -u postgres -- "$program" "${@:2}")
}

start_postgres() {
	[[ ! -d $postgres_folder ]] || return 0
	local port
	port=$(free_port)
	install -d -o postgres "$postgres_folder"
	as_postgres initdb --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync "$postgres_folder" >/dev/null
	as_postgres pg_ctl start --silent -D "$postgres_folder" -l "$postgres_folder/log" \
		-o "-h 127.0.0.1 -p $port -k $postgres_folder -c fsync=off -c max_connections=500"
	export MILL_TEST_POSTGRES="postgres://postgres@127.0.0.1:$port/postgres?sslmode=disable"
}

stop_postgres() {
	[[ ! -f $postgres_folder/postmaster.pid ]] || as_postgres pg_ctl stop --silent -D "$postgres_folder" -m immediate
}
