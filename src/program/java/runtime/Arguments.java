package recurtrace;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;

/** Builds the arguments of --call, which run/arguments.rs describes. */
final class Arguments {
    static final String NULL = "nnull";

    static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit(Object literal) {
            super(literal instanceof String   ? ((String) literal).substring(1)
                            : literal instanceof Entries ? "{\u2026}"
                                                         : "[\u2026]");
        }
    }

    /** A map's list of [key, value] lists. */
    private static final class Entries {
        final List<?> pairs;

        Entries(Object pairs) { this.pairs = (List<?>) pairs; }
    }

    private Arguments() {}

    /**
     * The arguments of each call. An argument is a list, a map's entries, nodes, a static field,
     * or a string that starts with its letter.
     */
    static List<List<?>> readCalls(Class<?> owner) throws IOException {
        String text = new String(
                Files.readAllBytes(Paths.get(Channel.FOLDER, "call")), StandardCharsets.UTF_8);
        Iterator<String> tokens = Arrays.asList(text.split("\0")).iterator();
        List<List<?>> calls = new ArrayList<>();
        for (int left = Integer.parseInt(tokens.next().substring(1)); left > 0; left--) {
            calls.add((List<?>) read(tokens, owner));
            // Java has no keywords, so their list is empty.
            tokens.next();
        }
        return calls;
    }

    private static Object read(Iterator<String> tokens, Class<?> owner) {
        String token = tokens.next();
        if (token.charAt(0) == '{') return new Entries(read(tokens, owner));
        if (token.charAt(0) == 'o') return new Nodes(read(tokens, owner), read(tokens, owner));
        if (token.charAt(0) == 'g') {
            String otherwise = tokens.next();
            for (Field field : owner.getDeclaredFields()) {
                if (token.equals("g" + field.getName()) && Modifier.isStatic(field.getModifiers()))
                    return field;
            }
            return otherwise;
        }
        if (token.charAt(0) != '[') return token;
        List<Object> items = new ArrayList<>();
        for (int left = Integer.parseInt(token.substring(1)); left > 0; left--)
            items.add(read(tokens, owner));
        return items;
    }

    static Object fit(Object literal, Type type) throws ReflectiveOperationException {
        Class<?> raw = rawClass(type);
        if (literal instanceof List) return fitList((List<?>) literal, type);
        if (literal instanceof Entries) return fitMap((Entries) literal, type);
        if (literal instanceof Nodes) return ((Nodes) literal).build(raw);
        if (literal instanceof Field) {
            ((Field) literal).setAccessible(true);
            return ((Field) literal).get(null);
        }
        if (literal.equals(NULL)) {
            if (raw.isPrimitive()) throw new Unfit(literal);
            return null;
        }
        String token = (String) literal;
        Object node = Nodes.find(token, raw);
        if (node != null) return node;
        try {
            return fitScalar(token.substring(1), scalarClass(token, raw));
        } catch (IllegalArgumentException error) {
            throw new Unfit(literal);
        }
    }

    private static Class<?> rawClass(Type type) {
        if (type instanceof ParameterizedType)
            return rawClass(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return rawClass(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof TypeVariable) return rawClass(((TypeVariable<?>) type).getBounds()[0]);
        if (type instanceof GenericArrayType)
            return Array.newInstance(rawClass(componentType(type)), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    private static Type componentType(Type array) {
        return array instanceof GenericArrayType
            ? ((GenericArrayType) array).getGenericComponentType()
            : rawClass(array).getComponentType();
    }

    private static Type typeArgument(Type type, int position) {
        return type instanceof ParameterizedType
                ? ((ParameterizedType) type).getActualTypeArguments()[position]
                : Object.class;
    }

    /** A token keeps its own type where the parameter is a wider one, such as Object. */
    private static Class<?> scalarClass(String token, Class<?> wanted) {
        Class<?> own = token.charAt(0) == 'b' ? Boolean.class
                : token.charAt(0) == 'r'      ? Double.class
                                              : String.class;
        if (token.charAt(0) == 'i') {
            int bits = new BigInteger(token.substring(1)).bitLength();
            own = bits < 32 ? Integer.class : bits < 64 ? Long.class : BigInteger.class;
        }
        return wanted.isAssignableFrom(own) ? own : wanted;
    }

    private static Object fitScalar(String text, Class<?> type) {
        if (type == int.class || type == Integer.class) return Integer.valueOf(text);
        if (type == long.class || type == Long.class) return Long.valueOf(text.replace("L", ""));
        if (type == short.class || type == Short.class) return Short.valueOf(text);
        if (type == byte.class || type == Byte.class) return Byte.valueOf(text);
        if (type == double.class || type == Double.class) return Double.valueOf(text);
        if (type == float.class || type == Float.class) return Float.valueOf(text);
        if ((type == boolean.class || type == Boolean.class) && text.matches("(?i)true|false"))
            return Boolean.valueOf(text);
        if ((type == char.class || type == Character.class) && text.length() == 1)
            return text.charAt(0);
        if (type == char[].class) return text.toCharArray();
        if (type == BigInteger.class) return new BigInteger(text);
        if (type == StringBuilder.class) return new StringBuilder(text);
        if (type.isAssignableFrom(String.class)) return text;
        for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) constant).name().equals(text)) return constant;
        }
        throw new IllegalArgumentException();
    }

    @SuppressWarnings("unchecked")
    private static Object fitMap(Entries entries, Type type) throws ReflectiveOperationException {
        Class<?> raw = rawClass(type);
        if (!Map.class.isAssignableFrom(raw) && raw != Object.class) {
            if (!entries.pairs.isEmpty()) throw new Unfit(entries);
            return fitList(entries.pairs, type);
        }
        Map<Object, Object> made = raw.isAssignableFrom(LinkedHashMap.class) && raw != HashMap.class
                ? new LinkedHashMap<>()
                : raw.isInterface() ? new ConcurrentSkipListMap<>()
                                    : (Map<Object, Object>) make(raw);
        for (Object entry : entries.pairs) {
            if (!(entry instanceof List) || ((List<?>) entry).size() != 2) throw new Unfit(entry);
            List<?> pair = (List<?>) entry;
            made.put(fit(pair.get(0), typeArgument(type, 0)),
                    fit(pair.get(1), typeArgument(type, 1)));
        }
        return made;
    }

    @SuppressWarnings("unchecked")
    private static Object fitList(List<?> items, Type type) throws ReflectiveOperationException {
        Class<?> raw = rawClass(type);
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, fit(items.get(index), componentType(type)));
            }
            return array;
        }
        if (Map.class.isAssignableFrom(raw)) return fitMap(new Entries(items), type);
        if (!Collection.class.isAssignableFrom(raw) && raw != Object.class)
            return Nodes.fromList(items, raw);
        Collection<Object> made = raw.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
            : raw.isAssignableFrom(LinkedList.class) ? new LinkedList<>()
            : raw == Set.class ? new LinkedHashSet<>()
            : raw.isInterface() ? new TreeSet<>()
            : (Collection<Object>) make(raw);
        for (Object literal : items) made.add(fit(literal, typeArgument(type, 0)));
        return made;
    }

    /** An instance from the simplest constructor, given zeros and nulls. */
    static Object make(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> simplest = null;
        for (Constructor<?> each : type.getDeclaredConstructors()) {
            if (simplest == null || each.getParameterCount() < simplest.getParameterCount())
                simplest = each;
        }
        if (simplest == null) throw new Unfit("s" + type.getSimpleName());
        Object[] args = new Object[simplest.getParameterCount()];
        for (int index = 0; index < args.length; index++) {
            Class<?> param = simplest.getParameterTypes()[index];
            args[index] = param == type.getEnclosingClass()
                    ? make(param)
                    : Array.get(Array.newInstance(param, 1), 0);
        }
        simplest.setAccessible(true);
        return simplest.newInstance(args);
    }
}
