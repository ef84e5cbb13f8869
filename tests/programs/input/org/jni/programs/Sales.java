package org.jni.programs;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * {@code Sales KILOBYTES FOLDER} writes the programs' input, the same each time: about so much of
 * orders (id, customer, product, cents), and their customers (id, name, country).
 */
public final class Sales {
  private static final int BYTES_PER_ORDER = 36;
  private static final int ORDERS_PER_CUSTOMER = 20;
  private static final int PRODUCTS = 5000;
  private static final String[] SYLLABLES = {"an", "Bo", "cé", "di", "El", "fu", "gø", "李", "ka"};
  private static final String[] COUNTRIES = {"BR", "CN", "DE", "IN", "NG", "NO", "US"};

  private Sales() {}

  public static void main(String[] args) throws IOException {
    long orders = Long.parseLong(args[0]) * 1000 / BYTES_PER_ORDER;
    int customers = (int) (orders / ORDERS_PER_CUSTOMER) + 1;
    Random random = new Random(1);
    try (Writer out = create(args[1], "customers")) {
      for (int id = 0; id < customers; id++) {
        String country = COUNTRIES[random.nextInt(COUNTRIES.length)];
        out.write("c" + id + "\t" + name(random) + "\t" + country + "\n");
      }
    }
    try (Writer out = create(args[1], "orders")) {
      for (long id = 0; id < orders; id++) {
        String customer = "c" + random.nextInt(customers);
        String product = "product-" + random.nextInt(1 + random.nextInt(PRODUCTS));
        // A negative amount is a refund.
        int cents = random.nextInt(-10_000, 100_000);
        out.write(id + "\t" + customer + "\t" + product + "\t" + cents + "\n");
      }
    }
  }

  private static String name(Random random) {
    StringBuilder name = new StringBuilder();
    random.ints(random.nextInt(2, 7), 0, SYLLABLES.length).forEach(i -> name.append(SYLLABLES[i]));
    return name.toString();
  }

  private static Writer create(String folder, String table) throws IOException {
    return Files.newBufferedWriter(
        Files.createDirectories(Path.of(folder, table)).resolve(table + ".tsv"));
  }
}
