package recurtrace;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Writes values as recording/values.rs reads them, without running any of the user's code. */
final class Values {
    private static final int DEEPEST = 40, OBJECT_COST = 8, CHARACTERS_PER_ITEM = 8;
    private static final int DIGITS_PER_ITEM = 32;
    /** recurtrace keeps all the digits of the first size. Past the second they are slow to find. */
    private static final int KEPT_BITS = 1400, CHEAP_BITS = 7000;
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<List<Field>>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields =
                    new ArrayList<>(isStandard(type.getSuperclass()) ? new ArrayList<>()
                                                                     : get(type.getSuperclass()));
            for (Field field : type.getDeclaredFields()) {
                if (!field.isSynthetic() && !Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
            return fields;
        }
    };

    /** How many items of a value are looked at: many at first, and few once `left` runs out. */
    private static final class Fuel {
        long left;
        /** Once this has run out, only the size of a large integer is shown. */
        long bits = 50_000_000;
        final int most, fewest;

        Fuel(long left, int most, int fewest) {
            this.left = left;
            this.most = most;
            this.fewest = fewest;
        }
    }

    /** Variables have their own, so that recording them cannot change how an argument is shown. */
    private static final Fuel ARGUMENT_FUEL = new Fuel(5_000_000, 2000, 48),
                              VARIABLE_FUEL = new Fuel(1_000_000, 500, 24);

    private final StringBuilder text;
    private final Fuel fuel;
    private final List<Object> inside = new ArrayList<>();
    private int room;
    private boolean isCut;
    private int length = -1;

    private Values(StringBuilder text, Fuel fuel) {
        this.text = text;
        this.fuel = fuel;
        room = fuel.left > 0 ? fuel.most : fuel.fewest;
    }

    static void writeVariable(StringBuilder text, Object value) {
        new Values(text, VARIABLE_FUEL).writeWhole(value);
        text.append('\0');
    }

    /** Functions, scanners, streams and writers are not data, and nor is a class that wraps one. */
    static boolean isData(Object value) {
        if (isPlain(value) || isText(value) || value instanceof Enum) return true;
        Class<?> type = value.getClass();
        if (type.isArray())
            return !type.getComponentType().getName().startsWith("java.util.function");
        if (isStandard(type))
            return value instanceof Collection || value instanceof Map
                    || value instanceof Map.Entry;
        for (Field field : type.getDeclaredFields()) {
            if (java.io.Closeable.class.isAssignableFrom(field.getType())) return false;
        }
        return !type.isSynthetic() && !type.isAnonymousClass()
                && !(value instanceof java.io.Closeable);
    }

    /** The answer has its digits, however many others the run has written. */
    static String encodeAnswer(Object[] answer) {
        ARGUMENT_FUEL.bits = Math.max(ARGUMENT_FUEL.bits, 1);
        return encode(answer);
    }

    static String encode(Object[] values) {
        StringBuilder text = new StringBuilder();
        for (Object value : values) {
            if (value instanceof Integer) {
                text.append(((Integer) value).intValue());
            } else {
                new Values(text, ARGUMENT_FUEL).writeWhole(value);
            }
            text.append('\0');
        }
        return text.toString();
    }

    private static boolean isStandard(Class<?> type) {
        return type == null || type.getName().startsWith("java") || isFilledInPlace(type);
    }

    /** {@code new ArrayList<>() {{ add(1); }}} is a list, though it has a class of its own. */
    private static boolean isFilledInPlace(Class<?> type) {
        return (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))
                && type.isAnonymousClass() && type.getDeclaredMethods().length == 0
                && isStandard(type.getSuperclass());
    }

    static boolean isPlain(Object value) {
        return value == null || value instanceof Boolean
                || value instanceof Number && isStandard(value.getClass());
    }

    static boolean isText(Object value) {
        return value instanceof Character
                || value instanceof CharSequence && isStandard(value.getClass());
    }

    private void writeWhole(Object value) {
        int start = text.length(), budget = room;
        try {
            write(value);
        } catch (RuntimeException | IllegalAccessException changedMeanwhile) {
            text.setLength(start);
            writeUnknown();
        }
        fuel.left -= budget - room;
        if (isCut) text.append('\4').append(length < 0 ? "" : length);
    }

    private void writeUnknown() {
        text.append('\u2026');
        isCut = true;
    }

    private void write(Object value) throws IllegalAccessException {
        room--;
        int bits = value instanceof BigInteger && isPlain(value) ? ((BigInteger) value).bitLength() : 0;
        if (bits > KEPT_BITS && fuel.bits <= 0) {
            text.append('<').append(bits).append(" bits>");
            isCut = true;
        } else if (isPlain(value)) {
            if (bits > KEPT_BITS) fuel.bits -= (long) bits * Math.max(1, bits / CHEAP_BITS);
            int start = text.length();
            text.append(value);
            if (fuel == VARIABLE_FUEL) room -= (text.length() - start) / DIGITS_PER_ITEM;
        } else if (value instanceof Character) {
            writeText(value.toString(), '\'');
        } else if (isText(value)) {
            writeText((CharSequence) value, '"');
        } else if (value instanceof Enum) {
            text.append(((Enum<?>) value).name());
        } else if (value.getClass().isSynthetic()) {
            text.append("<function>");
        } else {
            boolean isOpen = false;
            for (Object outer : inside) isOpen |= outer == value;
            boolean isClosed = isOpen || room <= 0 || inside.size() >= DEEPEST;
            isCut |= isClosed && !isOpen;
            inside.add(value);
            writeCompound(value, isClosed);
            inside.remove(inside.size() - 1);
        }
    }

    private void writeText(CharSequence whole, char quote) {
        int shown = Math.min(whole.length(), Math.max(room, 8) * CHARACTERS_PER_ITEM);
        if (inside.isEmpty()) length = whole.length();
        text.append(quote);
        for (int index = 0; index < shown; index++) {
            char letter = whole.charAt(index);
            if (letter == '\n' || letter == '\t') {
                text.append(letter == '\n' ? "\\n" : "\\t");
            } else if (letter < ' ') {
                text.append(letter < 16 ? "\\x0" : "\\x").append(Integer.toHexString(letter));
            } else {
                text.append(letter == quote || letter == '\\' ? "\\" : "").append(letter);
            }
        }
        if (shown < whole.length()) writeUnknown();
        text.append(quote);
        room -= shown / CHARACTERS_PER_ITEM;
    }

    private void writeCompound(Object value, boolean isClosed) throws IllegalAccessException {
        Class<?> type = value.getClass();
        if (type.isArray()) {
            int count = Array.getLength(value);
            if (inside.size() == 1) length = count;
            text.append(isClosed ? "[\u2026" : "[");
            for (int index = 0; !isClosed && index < count && nextItem(index); index++)
                write(Array.get(value, index));
            text.append(']');
        } else if (!isStandard(type)) {
            writeObject(value, isClosed);
        } else if (value instanceof Collection) {
            writeItems(
                    (Collection<?>) value, value instanceof java.util.Set ? "{}" : "[]", isClosed);
        } else if (value instanceof Map) {
            writeItems(((Map<?, ?>) value).entrySet(), "{}", isClosed);
        } else if (value instanceof Map.Entry && !isClosed) {
            write(((Map.Entry<?, ?>) value).getKey());
            text.append(':');
            write(((Map.Entry<?, ?>) value).getValue());
        } else {
            text.append('<').append(type.getSimpleName()).append('>');
            isCut = true;
        }
    }

    private boolean nextItem(int index) {
        if (index > 0) text.append(',');
        if (room <= 0) writeUnknown();
        return room > 0;
    }

    private void writeItems(Collection<?> items, String brackets, boolean isClosed)
            throws IllegalAccessException {
        if (inside.size() == 1) length = items.size();
        text.append(brackets.charAt(0)).append(isClosed ? "\u2026" : "");
        Iterator<?> rest = items.iterator();
        for (int index = 0; !isClosed && rest.hasNext() && nextItem(index); index++)
            write(rest.next());
        text.append(brackets.charAt(1));
    }

    private void writeObject(Object value, boolean isClosed) throws IllegalAccessException {
        text.append('\1').append(value.getClass().getSimpleName());
        room -= OBJECT_COST;
        for (Field field : isClosed ? new ArrayList<Field>() : FIELDS.get(value.getClass())) {
            text.append('\5').append(field.getName()).append('\6');
            write(field.get(value));
        }
        text.append('\2');
    }
}
