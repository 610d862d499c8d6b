// SPDX-License-Identifier: MIT
/* The Pi's under-voltage sensor. Its alarm is /sys/module/rig_volt/parameters/sagging. */
#include <linux/hwmon.h>
#include <linux/module.h>
#include <linux/platform_device.h>

static bool sagging;
module_param(sagging, bool, 0644);

static umode_t is_visible(const void *data, enum hwmon_sensor_types type, u32 attribute, int channel)
{
	return 0444;
}

static int read_alarm(struct device *sensor, enum hwmon_sensor_types type, u32 attribute, int channel, long *value)
{
	*value = sagging;
	return 0;
}

static const struct hwmon_ops operations = { .is_visible = is_visible, .read = read_alarm };
static const struct hwmon_channel_info *const channels[] = { HWMON_CHANNEL_INFO(in, HWMON_I_LCRIT_ALARM), NULL };
static const struct hwmon_chip_info chip = { .ops = &operations, .info = channels };

static int __init plug_in(void)
{
	struct platform_device *parent = platform_device_register_simple("rig_volt", -1, NULL, 0);

	if (IS_ERR(parent))
		return -ENOMEM;
	return PTR_ERR_OR_ZERO(hwmon_device_register_with_info(&parent->dev, "rpi_volt", NULL, &chip, NULL));
}

module_init(plug_in);
MODULE_DESCRIPTION("An under-voltage alarm");
MODULE_LICENSE("Dual MIT/GPL");
