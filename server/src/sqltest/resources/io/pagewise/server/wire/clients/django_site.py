"""Makes a database by Django's own migrations, and fills it through the ORM. Argument: port."""

import pathlib
import sys
import tempfile

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

MODELS = '''
from django.conf import settings
from django.contrib.postgres import fields, indexes, search
from django.db import models
from django.db.models.functions import Now, Upper


def stored_as(name):
    return type(name, (models.TextField,), {"db_type": lambda self, connection: name, "__module__": __name__})


citext, ltree, cube = stored_as("citext"), stored_as("ltree"), stored_as("cube")


class Customer(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL)
    email = citext(unique=True, db_default="nobody@example.org")
    region = ltree(db_default="world")
    area = cube(db_default="(0,0),(1,1)")
    flags = fields.HStoreField(db_default={"tier": "free"})
    scores = fields.ArrayField(models.IntegerField(), default=list)
    profile = models.JSONField(default=dict)
    note = models.TextField()
    joined = models.DateTimeField(db_default=Now())
    balance = models.DecimalField(max_digits=9, decimal_places=2)
    words = models.GeneratedField(
        expression=search.SearchVector("note", config="english"),
        output_field=search.SearchVectorField(),
        db_persist=True,
    )

    class Meta:
        indexes = [
            indexes.GinIndex(fields=["words"], name="by_words"),
            indexes.GinIndex(indexes.OpClass(Upper("note"), name="gin_trgm_ops"), name="by_trigrams"),
        ]
        constraints = [models.CheckConstraint(condition=models.Q(email__contains="@"), name="has_at")]
'''

with tempfile.TemporaryDirectory() as folder:
    app = pathlib.Path(folder, "shop")
    app.mkdir()
    (app / "__init__.py").touch()
    (app / "models.py").write_text(MODELS)
    sys.path.insert(0, folder)
    settings.configure(
        INSTALLED_APPS=[f"django.contrib.{name}" for name in ("auth", "contenttypes", "sessions", "postgres")] + ["shop"],
        DATABASES={"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "postgres", "USER": "postgres",
                               "HOST": "127.0.0.1", "PORT": sys.argv[1]}},
        DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
    )
    django.setup()
    call_command("makemigrations", "shop")
    call_command("migrate")

    from shop.models import Customer

    Customer.objects.bulk_create(
        Customer(email=f"Person{n}@Example.org", region=f"world.r{n % 7}", flags={"n": str(n), "none": None},
                 scores=[n, n % 5], profile={"n": n}, note=f"Ordered {n} crates, späť", balance=f"{n}.25")
        for n in range(3000)
    )
    with connection.cursor() as cursor:
        cursor.execute("SELECT lo_from_bytea(0, convert_to(string_agg(note, ''), 'UTF8')) FROM shop_customer")
        cursor.execute("ANALYZE")
