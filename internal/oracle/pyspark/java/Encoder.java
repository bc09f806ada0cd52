import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.*;
import org.apache.spark.unsafe.types.UTF8String;

/** Writes Spark's internal values as package wire reads them, with no conversion that could fail or round. */
public class Encoder {
  public static class TooLarge extends RuntimeException {
    TooLarge() {
      super("the result is too large to compare");
    }
  }

  public static final long MAX_RESULT = Long.getLong("sparkaudit.maxResult").longValue();

  private final JsonGenerator json;

  private long budget = MAX_RESULT;

  public Encoder(JsonGenerator json) {
    this.json = json;
  }

  public void columns(StructType schema) throws IOException {
    json.writeArrayFieldStart("columns");
    for (StructField field : schema.fields()) type(field.dataType(), field.nullable());
    json.writeEndArray();
  }

  private void type(DataType type, boolean nullable) throws IOException {
    json.writeStartObject();
    json.writeStringField("type", type.catalogString());
    if (nullable) json.writeBooleanField("nullable", true);
    json.writeArrayFieldStart("members");
    if (type instanceof ArrayType) {
      type(((ArrayType) type).elementType(), false);
    } else if (type instanceof MapType) {
      type(((MapType) type).keyType(), false);
      type(((MapType) type).valueType(), false);
    } else if (type instanceof StructType) {
      for (StructField field : ((StructType) type).fields()) type(field.dataType(), false);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  public void rows(InternalRow[] rows, StructType schema) throws IOException {
    json.writeArrayFieldStart("rows");
    for (InternalRow row : rows) value(row, schema);
    json.writeEndArray();
  }

  private void value(Object value, DataType type) throws IOException {
    spend(1);
    if (value == null) {
      json.writeNull();
    } else if (type instanceof ArrayType || type instanceof MapType || type instanceof StructType) {
      json.writeStartArray();
      items(value, type);
      json.writeEndArray();
    } else if (value instanceof UTF8String) {
      spend(((UTF8String) value).numBytes());
      byte[] bytes = ((UTF8String) value).getBytes();
      String text = new String(bytes, StandardCharsets.UTF_8);
      if (Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8))) json.writeString(text);
      else bytes(bytes);
    } else if (value instanceof byte[]) {
      spend(((byte[]) value).length);
      bytes((byte[]) value);
    } else if (value instanceof Decimal) {
      json.writeString(((Decimal) value).toJavaBigDecimal().toPlainString());
    } else {
      json.writeString(value.toString());
    }
  }

  private void items(Object value, DataType type) throws IOException {
    if (type instanceof ArrayType) {
      for (int i = 0; i < ((ArrayData) value).numElements(); i++) item((ArrayData) value, i, ((ArrayType) type).elementType());
    } else if (type instanceof MapType) {
      MapData map = (MapData) value;
      for (int i = 0; i < map.numElements(); i++) {
        item(map.keyArray(), i, ((MapType) type).keyType());
        item(map.valueArray(), i, ((MapType) type).valueType());
      }
    } else {
      InternalRow row = (InternalRow) value;
      StructField[] fields = ((StructType) type).fields();
      for (int i = 0; i < fields.length; i++) value(row.isNullAt(i) ? null : row.get(i, fields[i].dataType()), fields[i].dataType());
    }
  }

  private void item(ArrayData array, int i, DataType type) throws IOException {
    value(array.isNullAt(i) ? null : array.get(i, type), type);
  }

  private void bytes(byte[] bytes) throws IOException {
    json.writeStartObject();
    json.writeBinaryField("base64", bytes);
    json.writeEndObject();
  }

  private void spend(int size) {
    budget -= size;
    if (budget < 0) throw new TooLarge();
  }
}
