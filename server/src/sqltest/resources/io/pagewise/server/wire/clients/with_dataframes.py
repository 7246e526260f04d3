"""Prints what DuckDB, ADBC and Polars read. Argument: port."""

import pathlib
import sys

import adbc_driver_postgresql.dbapi
import duckdb
import duckdb_extension_postgres_scanner
import polars

url = f"postgresql://postgres@127.0.0.1:{sys.argv[1]}/postgres"

duck = duckdb.connect(config={"autoinstall_known_extensions": False})
package = pathlib.Path(duckdb_extension_postgres_scanner.__file__).parent
duck.load_extension(str(next(package.rglob("*.duckdb_extension"))))
# Small tasks make it read ranges of pages on several connections, under one snapshot.
duck.execute(f"SET pg_pages_per_task = 8; SET threads = 4; ATTACH '{url}' AS source (TYPE postgres, READ_ONLY)")
for sql in (
    "SELECT name, column_names, column_types FROM (SHOW ALL TABLES) ORDER BY name",
    "SELECT count(*), sum(balance), max(email), sum(scores[2]) FROM source.shop_customer",
    "SELECT COLUMNS(*)::text FROM source.shop_customer WHERE id IN (7, 2900) ORDER BY 1",
):
    print(duck.execute(sql).fetchall())

with adbc_driver_postgresql.dbapi.connect(url) as connection, connection.cursor() as cursor:
    cursor.execute("SELECT * FROM shop_customer WHERE id < $1 ORDER BY id", (4,))
    print(cursor.fetch_arrow_table().to_pylist())
    print(connection.adbc_get_table_schema("auth_user"))
    [catalog] = connection.adbc_get_objects(catalog_filter="postgres", db_schema_filter="public", table_name_filter="shop%").read_all().to_pylist()
    for table in catalog["catalog_db_schemas"][0]["db_schema_tables"]:
        print(sorted(map(str, table["table_columns"] + table["table_constraints"])))

frame = polars.read_database_uri(
    "SELECT id, email, note, joined, balance, scores FROM shop_customer", url, partition_on="id", partition_num=3
)
print(frame.schema, frame.height, frame.sort("id").tail(2).rows())
