#include "core/error.h"
#include "core/formats/json_object.h"
#include "core/kind.h"
#include "core/measuring.h"
#include "core/parameters/param_rows.h"
#include "core/preset.h"
#include "core/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace houghscope {
namespace {

using Json = nlohmann::json;

constexpr std::size_t maxFeatures = 200;
constexpr std::size_t maxChecks = 500;

/// In the order of EdgePolarity.
const std::vector<std::string_view> polarityKeys{"any", "dark", "bright", "stroke"};

/// Takes the key out of the object.
bool takeFlag(Json& object, const std::string& key, bool otherwise)
{
    const Json value = object[key];
    object.erase(key);
    if (!value.is_null() && !value.is_boolean())
        throw ParamError(key + ": give true or false");
    return value.is_null() ? otherwise : value == true;
}

Feature featureOf(const std::string& name, Json object)
{
    Feature feature{name, 0, {}};
    if (object.is_object()) {
        if (const Json polarity = object["polarity"]; !polarity.is_null())
            feature.polarity =
                static_cast<EdgePolarity>(at("polarity", [&] { return parseChoice(nameOf(polarity), polarityKeys); }));
        object.erase("polarity");
        feature.isClear = takeFlag(object, "clear", false);
    }
    if (!object.is_object() || object.size() != 1 || !object.front().is_array())
        throw ParamError(R"(give one shape, such as {"circle": [12, 12, 5]})");
    feature.kind = kindNamed(object.begin().key()).index();
    if (feature.kind == kindIndex<Match>)
        throw ParamError(R"(a template cannot be gauged; give the plan a "reference" picture instead)");
    std::ranges::transform(object.front(), std::back_inserter(feature.values), numberOf);
    if (!isClosed(outlineOf(feature)) && feature.isClear)
        throw ParamError("only a circle or an ellipse can be clear inside");
    return feature;
}

/// A tolerance is one number for both ways, or two with their signs.
std::pair<double, double> limitsAbout(double nominal, const Json& tolerance)
{
    if (!tolerance.is_array())
        return limitsOf(nominal, -std::abs(numberOf(tolerance)), std::abs(numberOf(tolerance)));
    if (tolerance.size() != 2)
        throw ParamError("give one number, or two such as [-0.1, 0.2]");
    return limitsOf(nominal, numberOf(tolerance[0]), numberOf(tolerance[1]));
}

std::vector<std::size_t> namedFeatures(const Json& value, const std::vector<Feature>& features)
{
    std::vector<std::size_t> indices;
    for (const Json& entry : value) { // A single name is its own list.
        const std::string name = nameOf(entry);
        const auto found = std::ranges::find(features, name, &Feature::name);
        if (found == features.end()) {
            std::vector<std::string_view> names(features.size());
            std::ranges::transform(features, names.begin(), &Feature::name);
            throw ParamError("there is no feature '" + name + "'; the plan has " + joined(names, ", "));
        }
        if (std::ranges::count(indices, found - features.begin()) > 0)
            throw ParamError("'" + name + "' is named twice");
        indices.push_back(found - features.begin());
    }
    return indices;
}

Check checkOf(Json object, const std::vector<Feature>& features)
{
    if (!object.is_object())
        throw ParamError(R"(give an object, such as {"name": "A", "diameter": "A", "min": 9.9, "max": 10.1})");
    std::vector<std::string_view> keys{"name", "min", "max", "nominal", "tolerance", "whole"};
    keys.insert(keys.end(), quantityKeys.begin(), quantityKeys.end());
    refuseOtherKeys(object, keys);
    const auto isGiven = [&](std::string_view key) { return object.contains(key) && !object.at(key).is_null(); };
    if (!isGiven("name"))
        throw ParamError("name is missing");
    if (std::ranges::count_if(quantityKeys, isGiven) != 1)
        throw ParamError("give exactly one of " + joined(quantityKeys, ", "));

    Check check;
    check.name = at("name", [&] { return nameOf(object.at("name")); });
    check.quantity = static_cast<Quantity>(std::ranges::find_if(quantityKeys, isGiven) - quantityKeys.begin());
    const std::string key(keyOf(check.quantity));
    check.features = at(key, [&] { return namedFeatures(object.at(key), features); });
    std::vector<Curve> outlines(check.features.size());
    std::ranges::transform(check.features, outlines.begin(), [&](std::size_t f) { return outlineOf(features[f]); });
    if (const std::string_view need = unmetNeed(check.quantity, outlines); !need.empty())
        throw ParamError(key + " needs " + std::string(need));

    const auto limit = [&](const char* end) {
        return isGiven(end) ? std::optional(at(end, [&] { return numberOf(object.at(end)); })) : std::nullopt;
    };
    check.min = limit("min");
    check.max = limit("max");
    if (isGiven("nominal") || isGiven("tolerance")) {
        if (!isGiven("nominal") || !isGiven("tolerance") || check.min || check.max)
            throw ParamError("give both nominal and tolerance, or else min and max");
        const double nominal = limit("nominal").value_or(0);
        std::tie(check.min, check.max) = at("tolerance", [&] { return limitsAbout(nominal, object.at("tolerance")); });
    }
    if (check.quantity == Quantity::Position && features.size() == 1)
        throw ParamError("position needs other features to be measured from");
    check.needsWholeOutline = takeFlag(object, "whole", true);
    validate(check);
    return check;
}

void readChecks(const Json& list, Plan& plan)
{
    if (!list.is_array() || list.empty() || list.size() > maxChecks)
        throw ParamError("checks: give a list of 1 to " + std::to_string(maxChecks) + " checks");
    for (const Json& entry : list) {
        std::string place = "check " + std::to_string(plan.checks.size() + 1);
        if (entry.contains("name") && entry.at("name").is_string())
            place += " ('" + entry.at("name").get<std::string>() + "')";
        Check check = at(place, [&] { return checkOf(entry, plan.features); });
        if (std::ranges::count(plan.checks, check.name, &Check::name) > 0)
            throw ParamError(place + ": an earlier check has this name");
        plan.checks.push_back(std::move(check));
    }
}

std::string checkText(const Check& check, const Plan& plan)
{
    std::vector<std::string> names(check.features.size());
    std::ranges::transform(check.features, names.begin(),
                           [&](std::size_t f) { return jsonString(plan.features.at(f).name); });
    JsonObjectText object;
    object.add("name", jsonString(check.name));
    object.add(keyOf(check.quantity), names.size() == 1 ? names.front() : "[" + joined(names, ", ") + "]");
    if (check.min)
        object.add("min", formatNumber(*check.min));
    if (check.max)
        object.add("max", formatNumber(*check.max));
    if (!check.needsWholeOutline)
        object.add("whole", "false");
    return object.text();
}

std::string featureText(const Feature& feature)
{
    std::vector<std::string> numbers(feature.values.size());
    std::ranges::transform(feature.values, numbers.begin(), formatNumber);
    JsonObjectText shape;
    shape.add(kinds().at(feature.kind)->name, "[" + joined(numbers, ", ") + "]");
    if (feature.polarity != EdgePolarity::Any)
        shape.add("polarity", jsonString(std::string(polarityKeys.at(static_cast<std::size_t>(feature.polarity)))));
    if (feature.isClear)
        shape.add("clear", "true");
    return jsonString(feature.name) + ": " + shape.text();
}

} // namespace

Plan parsePlan(std::string_view json, const std::filesystem::path& folder)
{
    Json object = parseJsonObject(json, "a plan is one JSON object, with version, parameters, features and checks");
    takeVersion(object, "a plan");
    refuseOtherKeys(object, {"version", "name", "parameters", "features", "checks", "symmetric", "reference"});

    Plan plan;
    const Json& parameters = object["parameters"];
    plan.params = at("parameters", [&] { return innerParams(parameters, folder); });
    plan.isSymmetric = takeFlag(object, "symmetric", false);
    if (const Json& name = object["name"]; !name.is_null())
        plan.name = at("name", [&] { return nameOf(name); });

    if (const Json& reference = object["reference"]; !reference.is_null()) {
        plan.reference = at("reference", [&] { return StoredPicture::parse(nameOf(reference), folder); });
        if (object["features"].empty() && object["checks"].empty())
            return plan;
    }
    const Json& features = object["features"];
    if (!features.is_object() || features.empty() || features.size() > maxFeatures)
        throw ParamError("features: give an object with 1 to " + std::to_string(maxFeatures) + " named shapes");
    for (const auto& entry : features.items())
        plan.features.push_back(
            at("feature '" + entry.key() + "'", [&] { return featureOf(entry.key(), entry.value()); }));
    readChecks(object["checks"], plan);

    if (!parameters.contains("find"))
        plan.params.find = {};
    seekFeatures(plan);
    validate(plan.params);
    return plan;
}

Plan loadPlan(const std::filesystem::path& path)
{
    Plan plan = namingFile(path, [&] { return parsePlan(readSmallFile(path), path.parent_path()); });
    if (plan.name.empty())
        plan.name = path.filename().string();
    return plan;
}

std::string formatPlan(const Plan& plan)
{
    std::vector<std::string> features(plan.features.size());
    std::ranges::transform(plan.features, features.begin(), featureText);
    std::vector<std::string> checks(plan.checks.size());
    std::ranges::transform(plan.checks, checks.begin(), [&](const Check& check) { return checkText(check, plan); });
    const std::string preset = formatPreset(plan.params);
    std::vector<std::string_view> parameters = split(trimmed(preset), '\n');
    parameters.pop_back();

    JsonObjectText object(",\n  ");
    object.add("version", std::to_string(formatVersion));
    if (!plan.name.empty())
        object.add("name", jsonString(plan.name));
    object.add("checks", "[\n    " + joined(checks, ",\n    ") + "\n  ]");
    object.add("features", "{\n    " + joined(features, ",\n    ") + "\n  }");
    object.add("symmetric", plan.isSymmetric ? "true" : "false");
    object.add("parameters", joined(parameters, "\n    ") + "\n  }");
    if (plan.reference)
        object.add("reference", jsonString(plan.reference->text()));
    return "{\n  " + object.members() + "\n}\n";
}

} // namespace houghscope
