package io.pagewise.sql.access;

import static io.pagewise.sql.access.Privilege.CONNECT;
import static io.pagewise.sql.access.Privilege.CREATE;
import static io.pagewise.sql.access.Privilege.DELETE;
import static io.pagewise.sql.access.Privilege.EXECUTE;
import static io.pagewise.sql.access.Privilege.INSERT;
import static io.pagewise.sql.access.Privilege.MAINTAIN;
import static io.pagewise.sql.access.Privilege.REFERENCES;
import static io.pagewise.sql.access.Privilege.SELECT;
import static io.pagewise.sql.access.Privilege.TEMPORARY;
import static io.pagewise.sql.access.Privilege.TRIGGER;
import static io.pagewise.sql.access.Privilege.TRUNCATE;
import static io.pagewise.sql.access.Privilege.UPDATE;
import static io.pagewise.sql.access.Privilege.USAGE;
import static io.pagewise.sql.access.Privilege.mask;

import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.value.AclItem;
import java.util.List;

/// A kind of object that has an owner and an access control list.
public enum Securable {
  TABLE(
      ObjectKind.RELATION,
      0,
      mask(INSERT, SELECT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER, MAINTAIN)),
  SEQUENCE(ObjectKind.RELATION, 0, mask(USAGE, SELECT, UPDATE)),
  DATABASE(ObjectKind.DATABASE, mask(TEMPORARY, CONNECT), mask(CREATE, TEMPORARY, CONNECT)),
  SCHEMA(ObjectKind.SCHEMA, 0, mask(USAGE, CREATE)),
  FUNCTION(ObjectKind.FUNCTION, mask(EXECUTE), mask(EXECUTE)),
  LANGUAGE(ObjectKind.LANGUAGE, mask(USAGE), mask(USAGE)),
  TYPE(ObjectKind.TYPE, mask(USAGE), mask(USAGE)),
  LARGE_OBJECT(ObjectKind.LARGE_OBJECT, 0, mask(SELECT, UPDATE)),
  TABLESPACE(ObjectKind.TABLESPACE, 0, mask(CREATE)),
  FOREIGN_DATA_WRAPPER(ObjectKind.FOREIGN_DATA_WRAPPER, 0, mask(USAGE)),
  SERVER(ObjectKind.SERVER, 0, mask(USAGE));

  private final ObjectKind catalog;

  private final int publicDefault;
  private final int applicable;

  Securable(ObjectKind catalog, int publicDefault, int applicable) {
    this.catalog = catalog;
    this.publicDefault = publicDefault;
    this.applicable = applicable;
  }

  public ObjectKind catalog() {
    return catalog;
  }

  /// The bits of the privileges that exist for this kind.
  public int applicable(int majorVersion) {
    return majorVersion >= 17 ? applicable : applicable & ~MAINTAIN.bit();
  }

  /// The list that holds while none is stored.
  public List<AclItem> defaults(int owner, int majorVersion) {
    var own = new AclItem(owner, owner, applicable(majorVersion), 0);
    return publicDefault == 0
        ? List.of(own)
        : List.of(new AclItem(Privileges.PUBLIC, owner, publicDefault, 0), own);
  }
}
