// What glue.c and stand_ins.c call in JavaScript, in the form of an Emscripten library. src/hibana.d.ts describes `Module.loading`.
addToLibrary({
  web_read_file__deps: ["$UTF8ToString"],
  web_read_file: (_user, path, bytes, size) => {
    const file = Module.loading.read(UTF8ToString(path));
    if (!file) return 0;
    HEAPU32[bytes >> 2] = file.address;
    HEAPU32[size >> 2] = file.size;
    return 1;
  },

  web_warn__deps: ["$UTF8ToString"],
  web_warn: (path, message) => Module.loading.warn(UTF8ToString(path), UTF8ToString(message)),

  // The shortest text that reads back as the same number, as std::to_chars writes it. Returns its length.
  web_print_number__deps: ["$stringToUTF8"],
  web_print_number: (text, size, value, isFloat, isFixed) => {
    let shortest = value;
    if (isFloat && !(isFixed && Number.isInteger(value)))
      for (let digits = 9; digits > 0; --digits)
        if (Math.fround(value.toPrecision(digits)) === value) shortest = Number(value.toPrecision(digits));
    const printed = isFixed ? String(shortest) : shortest.toExponential().replace(/(e.)(\d)$/, "$10$2");
    return stringToUTF8(printed.replace("Infinity", "inf").replace("NaN", "nan"), text, size);
  },
});
